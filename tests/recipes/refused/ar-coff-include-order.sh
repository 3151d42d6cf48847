#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a member's two /include: options change places, and lld-link takes the members that they name, with their constructors, in the other order"}
for n in 1 2; do
  echo "int v$n; extern volatile int seen; __attribute__((constructor)) void init$n(void) { seen = $n; }" > u$n.c
done
printf '#pragma comment(linker, "/include:v%s")\n' 1 2 > a/all.c
printf '#pragma comment(linker, "/include:v%s")\n' 2 1 > b/all.c
clang --target=x86_64-windows-msvc -O1 -c u1.c u2.c
for s in a b; do
  (cd $s && echo 'int all;' >> all.c && clang --target=x86_64-windows-msvc -O1 -c all.c && llvm-ar rcD out ../u1.o ../u2.o all.o)
done
