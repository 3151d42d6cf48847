#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "lld gives an empty unit an unwind entry, which hides that of the next function", "names": ["has 0x00000000 in its unwind entry"]}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
echo 'const int only_data = 5;' > x.c
echo 'void call(void); int caller(void) { call(); return 1; }' > y.c
library a arm64 1.c 2.c 3.c y.c 4.c x.c
library b arm64 1.c 2.c 3.c x.c y.c 4.c
