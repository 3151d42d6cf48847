#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A variable holds a mapped path, and is of another struct on each side.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
struct NAME { char path[60]; TYPE last; } place = {PATH};
E
build() { gcc -O1 -g -gno-column-info -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"' -DNAME=old -DTYPE=int
build b '-DPATH="/build/three/x.c"' -DNAME=new -DTYPE=float
