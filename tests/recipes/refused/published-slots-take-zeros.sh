#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two fields are cleared in the other order in a struct whose address was published"}
# shellcheck source=tests/recipes/refused/published-slots.bash
. "$(dirname "$0")/published-slots.bash" 0 0 aarch64-linux-gnu-gcc
