#!/bin/bash
# {"verdict": ["ordering"], "why": "lld gives `__text` the flags of its first input, which may have no code"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/../refused/mach-o-units.bash"
echo 'const int only_data = 5;' > x.c
library a x86_64 x.c 1.c 2.c 3.c 4.c
library b x86_64 4.c 3.c 2.c 1.c x.c
