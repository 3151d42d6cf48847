#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A table gains an alignment beside a mapped path.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
const char *where(void) { return PATH; }
_Alignas(ALIGN) const int table[4] = {1, 2};
E
build() { gcc -O1 -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DALIGN=16
build b '-DPATH="/build/three/x.c"' -DALIGN=256
