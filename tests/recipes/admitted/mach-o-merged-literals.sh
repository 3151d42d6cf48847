#!/bin/bash
# {"verdict": ["ordering"], "why": "lld gathers constants in `__literals`, in the order of its inputs"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/../refused/mach-o-units.bash"
echo 'double half(double v) { return v * HALF + 0.3; }' > half.c
echo 'double third(double v) { return v * THIRD + 0.7; }' > third.c
library a x86_64 -DHALF=0.51 -DTHIRD=0.33 1.c half.c 2.c 3.c third.c 4.c
library b x86_64 -DHALF=0.51 -DTHIRD=0.33 4.c third.c 3.c 2.c half.c 1.c
