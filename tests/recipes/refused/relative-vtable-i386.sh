#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two methods trade slots and places in a relative vtable, which does not count from the GOT as a jump table does"}
# shellcheck source=tests/recipes/refused/two-methods.bash
. "$(dirname "$0")/two-methods.bash"
methods '' --target=i686-linux-gnu -fuse-ld=lld
differ i686
