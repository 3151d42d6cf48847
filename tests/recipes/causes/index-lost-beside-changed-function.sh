#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The link loses its index for gdb, and a function changes.", "names": [".gdb_index"]}
cat > x.c <<'E'
int f(int x) { return x + N; }
E
build() { gcc -O1 -g -shared -fPIC -fuse-ld=gold "${@:2}" x.c -o "$1/out"; }
build a -DN=1 -Wl,--gdb-index
build b -DN=2
