#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Only one of two members with an equal constant allows BTI, so their order decides whether the loader enforces it."}
echo '__attribute__((weak)) const int limit = 7;' > u.c
cat > m.c <<'E'
extern const int limit;
__attribute__((target("branch-protection=none"))) int legacy(void) { return limit; }
int (*volatile call)(void) = legacy;
void _start(void) { register long x0 asm("x0") = call(), x8 asm("x8") = 93; asm volatile("svc 0" :: "r"(x0), "r"(x8)); }
E
cc="clang --target=aarch64-linux-gnu -O2 -c"
$cc -mbranch-protection=standard u.c -o one.o; $cc u.c -o two.o; $cc -mbranch-protection=standard m.c
ar rcsD a/out one.o two.o
ar rcsD b/out two.o one.o
for s in a b; do aarch64-linux-gnu-ld m.o $s/out -o run-$s; done
ulimit -c 0
[ "$(qemu-aarch64 run-a || echo $?)" != "$(qemu-aarch64 run-b || echo $?)" ]
