#!/bin/bash
# {"verdict": ["metadata"], "why": "A longer path moves the start of .bss, whose end GNU ld rounds up.", "flags": ["--map-path", "/build/one=/build/three"]}
echo 'char place[] = PATH;' > x.c
gcc -shared -fPIC -fuse-ld=bfd '-DPATH="/build/one/x.c"' x.c -o a/out
gcc -shared -fPIC -fuse-ld=bfd '-DPATH="/build/three/x.c"' x.c -o b/out
