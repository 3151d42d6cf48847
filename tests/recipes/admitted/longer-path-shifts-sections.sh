#!/bin/bash
# {"verdict": ["metadata"], "why": "Sections of constants shift whole, with the same bytes.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/../refused/two-directories.bash"
cat > x.c <<'E'
#include <assert.h>
#include <stdio.h>
int main(int n, char **v) { puts("hello"); assert(n > 1); puts("a second line"); printf("%d and %s\n", n, v[1]); }
E
in_two_directories gcc -O0 -s -fuse-ld=mold
