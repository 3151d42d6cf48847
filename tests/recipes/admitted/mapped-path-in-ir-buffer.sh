#!/bin/bash
# {"verdict": ["metadata"], "why": "A buffer of one size holds a mapped path, and more or fewer zeros.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
char buffer[64] = PATH;
E
build() { clang -O1 -S -emit-llvm "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"'
build b '-DPATH="/build/three/x.c"'
