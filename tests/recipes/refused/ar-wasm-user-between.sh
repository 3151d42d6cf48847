#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a WebAssembly member with no constructor moves, so wasm-ld takes two that have one in another order"}
for n in 1 2; do
  echo "void say(int); __attribute__((constructor)) static void init(void) { say($n); } int load$n(void) { return 0; }" > u$n.c
done
echo 'int load1(void), load2(void); int g(void) { return load1() + load2(); }' > g.c
clang --target=wasm32 -O1 -c u1.c u2.c g.c
llvm-ar rcD a/out g.o u2.o u1.o; llvm-ar rcD b/out u2.o u1.o g.o
