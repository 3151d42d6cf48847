#!/bin/bash
# {"verdict": ["metadata"], "why": "gold pads the first string of a pool once more, and the long path becomes the first.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/../refused/two-directories.bash"
cat > x.c <<'E'
#include <stdio.h>
void f(void) { puts(__FILE__); }
void g(void) { puts("the first message that is long enough to be aligned"); puts("a message that is long enough to be aligned"); }
int main(void) {}
E
in_two_directories gcc -O2 -s -fuse-ld=gold
