#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A buffer holds a mapped path, and grows by more than that.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
char place[SIZE] = PATH;
E
build() { gcc -O1 -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DSIZE=32
build b '-DPATH="/build/three/x.c"' -DSIZE=232
