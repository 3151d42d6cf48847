#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two methods trade slots and places in a relative vtable, whose entries are narrower than a jump table's"}
# shellcheck source=tests/recipes/refused/two-methods.bash
. "$(dirname "$0")/two-methods.bash"
methods '' --target=s390x-linux-gnu
differ s390x
