#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose table ends in a zero"}
# shellcheck source=tests/recipes/refused/callers.bash
. "$(dirname "$0")/callers.bash"
cat > x.c <<'E'
#include <stdio.h>
static const int s[] = {1, 2, 3, 4}, t[] = {1, 2, 3, 0};
void show(const int *p) { for (int i = 0; i < 4; i++) printf("%d,", p[i]); }
E
plain
[ "$(a/out)" != "$(b/out)" ]
