#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two weak copies return different strings; with REL the addend is in the code, and only the section's first string is digested"}

for n in 1 2; do echo "const char *tag$n(void) { return \"lib\"; } __attribute__((weak)) const char *name(void) { return \"v$n\"; }" > u$n.c; done
gcc -m32 -fno-pic -O1 -c u1.c u2.c
ar rcsD a/out u1.o u2.o; ar rcsD b/out u2.o u1.o
