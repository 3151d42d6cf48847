#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A variable holds a mapped path, and is declared on another line.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
int first = 1;
#line LINE
char place[] = PATH;
E
build() { gcc -O1 -g -gno-column-info -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DLINE=2
build b '-DPATH="/build/three/x.c"' -DLINE=4
