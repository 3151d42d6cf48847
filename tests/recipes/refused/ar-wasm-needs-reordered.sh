#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two functions of a WebAssembly member change places, and wasm-ld takes the members that they need, with their constructors, in the other order"}
for n in 1 2; do
  echo "void say(int); __attribute__((constructor)) static void init(void) { say($n); } int load$n(void) { return 0; }" > u$n.c
done
one='int load1(void); int open1(void) { return load1() + 1; }'
two='int load2(void); int open2(void) { return load2() + 2; }'
printf '%s\n' "$one" "$two" > a/open.c
printf '%s\n' "$two" "$one" > b/open.c
clang --target=wasm32 -O1 -c u1.c u2.c
for s in a b; do
  (cd $s && clang --target=wasm32 -O1 -c open.c && llvm-ar rcD out ../u1.o ../u2.o open.o)
done
