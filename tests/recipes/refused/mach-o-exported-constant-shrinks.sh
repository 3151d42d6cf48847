#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an exported table loses thousands of zeros, with a new link order"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
cat > x.c <<'E'
#ifndef EDIT
const int tab[1000] = {1, 2, 3, 4};
#else
const int tab[4] = {1, 2, 3, 4};
#endif
int get(int i) { return tab[i]; }
E
library a arm64 1.c 2.c x.c 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.c 2.c 1.c
