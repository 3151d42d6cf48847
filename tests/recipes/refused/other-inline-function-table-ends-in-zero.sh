#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline functions, whose table ends in a zero, and only the used one is emitted"}
# shellcheck source=tests/recipes/refused/callers.bash
. "$(dirname "$0")/callers.bash"
cat > x.c <<'E'
#include <stdio.h>
static int s[] = {1, 2, 3, 4}, u[] = {9, 8, 7, 6}, t[] = {1, 2, 3, 0};
void show(const int *p) { for (int i = 0; i < 4; i++) printf("%d,", p[i]); }
E
inline
[ "$(a/out)" != "$(b/out)" ]
