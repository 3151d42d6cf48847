#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members change places, each with one selectany entry of the table in .rdata$tbl_m"}
for n in 1 2; do echo "__attribute__((used, section(\".rdata\$tbl_m\"))) __declspec(selectany) extern const int e$n = $n;" > u$n.cc; done
clang --target=x86_64-windows-msvc -O1 -c u1.cc u2.cc
llvm-ar rcD a/out u1.o u2.o; llvm-ar rcD b/out u2.o u1.o
