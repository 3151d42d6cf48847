#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "-fsanitize=function puts a type hash before each entry point, and the two functions exchanged theirs"}
cat > x.c <<'E'
int f(P x) { return 1; }
int g(Q x) { return 2; }
E
printf 'int f(int); int (*volatile p)(int) = f; int main(void) { return p(0) - 1; }\n' > m.c
f="clang-19 --target=aarch64-linux-gnu -O2 -fsanitize=function -fsanitize-trap=function"
$f -DP=int -DQ=long -c x.c -o a/out; $f -DP=long -DQ=int -c x.c -o b/out; $f -c m.c
for s in a b; do aarch64-linux-gnu-gcc -static m.o $s/out -o $s/prog; (ulimit -c 0; qemu-aarch64 $s/prog 2>/dev/null && echo $s: ok || echo $s: trap); done
