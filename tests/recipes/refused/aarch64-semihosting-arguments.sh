#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the two arguments of a semihosting call (hlt 0xf000, which returns) are exchanged; only a prints \"one\""}
cat > x.c <<'E'
static inline void host(long op, long argument) {
  register long x0 __asm__("x0") = op, x1 __asm__("x1") = argument;
  __asm__ volatile("hlt 0xf000" : "+r"(x0) : "r"(x1) : "memory");
}
void note(int on, const long *request) { if (__builtin_expect(on, 1)) host(ARGUMENTS); }
E
echo 'void note(int, const long *); int main(void) { note(1, (long[]){4, (long)"one"}); }' > m.c
aarch64-linux-gnu-gcc -O2 '-DARGUMENTS=request[0], request[1]' -c x.c -o a/out
aarch64-linux-gnu-gcc -O2 '-DARGUMENTS=request[1], request[0]' -c x.c -o b/out
for s in a b; do aarch64-linux-gnu-gcc -static m.c $s/out -o $s/prog; done
ulimit -c 0
[ "$(qemu-aarch64 a/prog 2>&1)" = one ] && [ "$(qemu-aarch64 b/prog 2>&1)" != one ]
