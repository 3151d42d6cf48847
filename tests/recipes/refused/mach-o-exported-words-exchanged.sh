#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the words of an exported list trade places along with their offsets"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
cat > x.c <<'E'
#ifndef EDIT
const char list[] = "one\0two\0three";
enum { TWO = 4, THREE = 8 };
#else
const char list[] = "one\0three\0two";
enum { TWO = 10, THREE = 4 };
#endif
const char *two(void) { return list + TWO; }
const char *three(void) { return list + THREE; }
E
library a arm64 1.c 2.c x.c 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.c 2.c 1.c
