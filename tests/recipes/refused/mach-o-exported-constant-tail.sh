#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last entry of an exported table trades places with a static constant"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
cat > x.c <<'E'
#ifndef EDIT
const int pair[2] = {1, 2};
static const int other = 3;
#define ONE pair[1]
#define TWO other
#else
const int pair[2] = {1, 3};
static const int other = 2;
#define ONE other
#define TWO pair[1]
#endif
const int *first(void) { return &ONE; }
const int *second(int i) { return i ? &TWO : 0; }
E
library a arm64 1.c 2.c x.c 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.c 2.c 1.c
