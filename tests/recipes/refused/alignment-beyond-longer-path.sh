#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A variable asks for more alignment than the longer path in its section.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/two-directories.bash"
cat > x.c <<'E'
char place[] = DIR;
_Alignas(EDIT ? 64 : 4) int counter = 1;
E
FIRST=-DEDIT=0 SECOND=-DEDIT=1 in_two_directories gcc -O2 -c
