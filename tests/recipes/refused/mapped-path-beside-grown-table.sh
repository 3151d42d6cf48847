#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A nameless table grows beside a mapped path.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
const char *where(void) { return PATH; }
static const int table[SIZE] = {1, 2};
const int *get(void) { return table; }
E
build() { gcc -O1 -shared -fPIC -s "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DSIZE=8
build b '-DPATH="/build/three/x.c"' -DSIZE=64
