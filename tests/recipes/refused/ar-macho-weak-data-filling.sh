#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two weak variables hold 195 and 4035; what follows a byte c3 is taken for x86 no-ops, even in data"}

echo '__attribute__((weak)) int limit = 195;' > u1.c; echo '__attribute__((weak)) int limit = 4035;' > u2.c
clang --target=arm64-apple-macos13 -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
