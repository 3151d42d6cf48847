#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "An array of letters that follows the path gains zeros.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/two-directories.bash"
cat > x.c <<'E'
static const char place[] = DIR, name[16 + 16 * EDIT] = "hello", last[] = "the last";
const char *get_place(void) { return place; }
const char *get_name(void) { return name; }
const char *get_last(void) { return last; }
int main(void) {}
E
FIRST=-DEDIT=0 SECOND=-DEDIT=1 in_two_directories gcc -O0 -s
