#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members offer equal copies of a function, and only one marks it dllexport; the first decides whether the DLL exports it"}
echo '__declspec(dllexport) inline int f() { return 1; }' > u1.cc
echo '__attribute__((used)) inline int f() { return 1; }' > u2.cc
clang --target=x86_64-w64-mingw32 -O1 -c u1.cc u2.cc
llvm-ar rcD a/out u1.o u2.o; llvm-ar rcD b/out u2.o u1.o
