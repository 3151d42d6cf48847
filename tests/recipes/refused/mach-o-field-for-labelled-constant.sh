#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last field of a struct becomes a constant with a symbol, and another takes its place"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
cat > x.c <<'E'
void use(const void *, const void *, const void *);
#ifndef EDIT
const long head[2] = {1, 2}, other = 3;
void all(void) { use(head, head + 1, &other); }
#else
const long head[2] = {1, 3}, other = 2;
void all(void) { use(head, &other, head + 1); }
#endif
E
library a arm64 1.c 2.c x.c 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.c 2.c 1.c
