#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A nameless array gains zeros that the longer path after it needs as padding anyway, and its end is handed on.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/two-directories.bash"
cat > x.c <<'E'
__attribute__((noinline)) long span(const char *start, const char *end) { return end - start; }
static const char magic[6 + 2 * EDIT] = "hello";
const char *where(void) { return DIR; }
int main(void) { __builtin_printf("%ld", span(magic, magic + sizeof magic)); }
E
FIRST=-DEDIT=0 SECOND=-DEDIT=1 in_two_directories gcc -O0 -s
[ "$(a/out | head -1)" != "$(b/out | head -1)" ]
