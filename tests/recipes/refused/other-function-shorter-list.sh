#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose list of pointers is shorter"}
# shellcheck source=tests/recipes/refused/callers.bash
. "$(dirname "$0")/callers.bash"
cat > x.c <<'E'
#include <stdio.h>
static const char *const s[] = {"aa", "bb", 0}, *const t[] = {"aa", 0};
void show(const char *const *p) { while (*p) puts(*p++); }
E
plain
[ "$(a/out)" != "$(b/out)" ]
