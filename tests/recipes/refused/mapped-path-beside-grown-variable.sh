#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A nameless array grows by two entries beside a mapped path.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
char place[] = PATH;
static long first[SIZE] = {1, 2}, second[4] = {3};
long *get_first(void) { return first; }
long *get_second(void) { return second; }
E
build() { gcc -O1 -shared -fPIC -s -fno-toplevel-reorder -malign-data=abi "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DSIZE=4
build b '-DPATH="/build/three/x.c"' -DSIZE=6
