#!/bin/bash
# {"verdict": ["metadata"], "why": "The linker makes the path the tail of another string.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/../refused/two-directories.bash"
cat > x.c <<'E'
#include <stdio.h>
static const char *const notes[] = {"none", "see " __FILE__, "other"};
int main(int n, char **v) { puts(notes[n]); puts(__FILE__); puts("read " __FILE__); }
E
in_two_directories clang -O2 -s
