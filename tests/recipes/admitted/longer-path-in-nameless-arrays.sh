#!/bin/bash
# {"verdict": ["metadata"], "why": "A stripped program has the path in an array and in a buffer.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/../refused/two-directories.bash"
cat > x.c <<'E'
#include <stdio.h>
char data[] = DIR "/data", settings[256] = DIR "/etc";
int main(void) { puts(data); puts(settings); }
E
in_two_directories clang -O2 -s
