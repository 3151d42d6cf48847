#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A variable holds a mapped path, and is cut into other rows.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
char place[ROWS][128 / ROWS] = {PATH};
E
build() { gcc -O1 -g -gno-column-info -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DROWS=2
build b '-DPATH="/build/three/x.c"' -DROWS=4
