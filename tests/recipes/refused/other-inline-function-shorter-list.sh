#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the other of two static inline functions, whose list of pointers is shorter, and only the used one is emitted"}
# shellcheck source=tests/recipes/refused/callers.bash
. "$(dirname "$0")/callers.bash"
cat > x.c <<'E'
#include <stdio.h>
static char *s[] = {"aa", "bb", 0}, *u[] = {"x", 0}, *t[] = {"aa", 0};
void show(char **p) { while (*p) puts(*p++); }
E
inline
[ "$(a/out)" != "$(b/out)" ]
