#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a row that looks like a vtable moves to another exported table"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
# shellcheck source=tests/recipes/refused/typed-rows.bash
. "$(dirname "$0")/typed-rows.bash"
cat > x.cc <<'E'
#include "rows.h"
#ifndef EDIT
extern const Row in[] = {ROW(X, f)}, out[] = {ROW(Z, h), ROW(Y, g)};
#else
extern const Row in[] = {ROW(X, f), ROW(Y, g)}, out[] = {ROW(Z, h)};
#endif
E
library a arm64 1.c 2.c x.cc 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.cc 2.c 1.c
