#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A table gains two zeros where the longer path needs padding, and its end is handed on.", "flags": ["--map-path", "/b/one=/b/a-much-longer-dir"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
static const int table[V ? 8 : 6] = {1, 2, 3, 4, 5, 6};
static const char path[] = P "/x";
int main(void) { span(table, table + sizeof table / sizeof *table); use(path); }
E
with_readers /b/a-much-longer-dir clang
[ "$(a/out)" != "$(b/out)" ]
