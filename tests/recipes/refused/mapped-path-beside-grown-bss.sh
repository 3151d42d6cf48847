#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A longer path moves the start of .bss, and its last array grows by a word.", "flags": ["--map-path", "/build/one=/build/three"]}
echo 'char place[] = PATH; static char buffer[SIZE]; char *get(void) { return buffer; }' > x.c
gcc -Os -shared -fPIC -fuse-ld=bfd -s -DSIZE=2 '-DPATH="/build/one/x.c"' x.c -o a/out
gcc -Os -shared -fPIC -fuse-ld=bfd -s -DSIZE=14 '-DPATH="/build/three/x.c"' x.c -o b/out
