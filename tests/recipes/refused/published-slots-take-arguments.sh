#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two arguments are stored in the other order to a struct whose address was published"}
# shellcheck source=tests/recipes/refused/published-slots.bash
. "$(dirname "$0")/published-slots.bash" data ready gcc
