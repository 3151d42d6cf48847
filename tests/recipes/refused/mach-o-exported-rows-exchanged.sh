#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows of an exported table that look like vtables trade places"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
# shellcheck source=tests/recipes/refused/typed-rows.bash
. "$(dirname "$0")/typed-rows.bash"
cat > x.cc <<'E'
#include "rows.h"
#ifndef EDIT
extern const Row rows[] = {ROW(X, f), ROW(Y, g), ROW(Z, h)};
#else
extern const Row rows[] = {ROW(X, f), ROW(Z, h), ROW(Y, g)};
#endif
E
library a arm64 1.c 2.c x.cc 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.cc 2.c 1.c
