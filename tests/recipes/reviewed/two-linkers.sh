#!/bin/bash
# {"verdict": ["semantic"], "why": "what linkers make is a few findings under one cause", "names": ["linker"], "avoids": ["function main"], "most": 6}
printf '#include <stdio.h>\nint main(int n, char **v) { return puts(v[0]) + printf("%%d", n); }' > x.c
gcc -O1 -c x.c
gcc -fuse-ld=bfd x.o -o a/out
gcc -fuse-ld=lld x.o -o b/out
