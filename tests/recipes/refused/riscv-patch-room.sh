#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "-fpatchable-function-entry=4 against =1: a patch of eight bytes fits the room in a, and overwrites the code in b"}
cat > x.c <<'E'
int calls;
__attribute__((noinline)) int next(int x) { calls++; return x + 1; }
E
cat > m.c <<'E'
int next(int);
extern int calls;
__attribute__((noinline)) void patch(volatile unsigned *room) { room[0] = room[1] = 0x13; }
void _start(void) {
  patch((unsigned *)next);
  __asm__ volatile("fence.i" : : : "memory");
  next(1);
  register long a0 __asm__("a0") = calls;
  __asm__ volatile("li a7, 93\necall" : : "r"(a0));
}
E
cc=(clang-19 --target=riscv64-linux-gnu -O2 -fno-pie)
"${cc[@]}" -c m.c
build() { "${cc[@]}" -fpatchable-function-entry="$2" -c x.c; ld.lld-19 -N m.o x.o -o "$1/out"; }
build a 4; build b 1
ulimit -c 0
[ "$(qemu-riscv64 a/out 2>&1; echo $?)" != "$(qemu-riscv64 b/out 2>&1; echo $?)" ]
