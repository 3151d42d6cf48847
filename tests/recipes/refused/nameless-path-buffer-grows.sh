#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A nameless buffer holds a mapped path and grows, and its end is handed on.", "flags": ["--map-path", "/b/one=/b/a-much-longer-dir"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
static char path[V ? 256 : 64] = P "/x";
int main(void) { span(path, path + sizeof path); }
E
with_readers /b/a-much-longer-dir clang
[ "$(a/out)" != "$(b/out)" ]
