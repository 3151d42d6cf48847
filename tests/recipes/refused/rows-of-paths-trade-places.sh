#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two rows of a variable trade places, and each holds a mapped path.", "flags": ["--map-path", "/b/one=/b/two"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
enum { FIRST, USER = V ? 2 : 1, SYSTEM = V ? 1 : 2 };
static char rows[][32] = {[FIRST] = P "/a", [USER] = P "/user", [SYSTEM] = P "/system"};
int main(void) { at(rows, 40); use(rows[USER]); use(rows[SYSTEM]); }
E
with_readers /b/two gcc
[ "$(a/out)" != "$(b/out)" ]
