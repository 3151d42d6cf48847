#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A variable holds a mapped path, and gains a qualifier.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
QUALIFIER char place[] = PATH;
E
build() { gcc -O1 -g -gno-column-info -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DQUALIFIER=
build b '-DPATH="/build/three/x.c"' -DQUALIFIER=volatile
