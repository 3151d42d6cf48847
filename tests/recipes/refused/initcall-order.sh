#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A linker script makes a table of .initcall6.init, and its entries run in the other order"}
cat > x.c <<'E'
#include <stdio.h>
static void clocks(void) { puts("clocks"); } static void uart(void) { puts("uart"); }
#define CALL_(f) static void (*call_##f)(void) __attribute__((used, section(".initcall6.init"))) = f;
#define CALL(f) CALL_(f)
CALL(P) CALL(Q)
E
cat > m.c <<'E'
extern void (*__initcall_start[])(void), (*__initcall_end[])(void);
int main(void) { for (void (**p)(void) = __initcall_start; p < __initcall_end; p++) (*p)(); }
E
echo 'SECTIONS { .initcalls : { __initcall_start = .; KEEP(*(.initcall6.init)) __initcall_end = .; } } INSERT AFTER .data;' > s.ld
clang-19 -O2 -DP=clocks -DQ=uart -c x.c -o a/out; clang-19 -O2 -DP=uart -DQ=clocks -c x.c -o b/out
for s in a b; do gcc m.c $s/out -Wl,-T,s.ld -o $s/prog; echo $s: $($s/prog); done
