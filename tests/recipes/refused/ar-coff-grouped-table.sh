#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two members that add to the table .rdata$cmd_m change places; every COFF section is taken for a COMDAT"}

for n in 1 2; do echo "__attribute__((section(\".rdata\$cmd_m\"))) const int entry$n = 0x11111111 * $n;" > u$n.c; done
clang --target=x86_64-pc-windows-msvc -O1 -c u1.c u2.c
llvm-ar rcsD a/out u1.o u2.o; llvm-ar rcsD b/out u2.o u1.o
