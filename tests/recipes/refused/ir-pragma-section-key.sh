#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of one section change places in LLVM IR, and a pragma also names a section for the zeros of one"}
cat > main.c <<'E'
extern int __start_hooks[], __stop_hooks[];
int main(void) { for (int *h = __start_hooks; h != __stop_hooks; h++) __builtin_printf("%d", *h); }
E
cat > uart.h <<'E'
#pragma clang section bss="uart_state" data="hooks"
int uart_hook = 1;
#pragma clang section bss="" data=""
E
cat > disk.h <<'E'
#pragma clang section bss="disk_state" data="hooks"
int disk_hook = 2;
#pragma clang section bss="" data=""
E
printf '#include "../%s.h"\n' uart disk > a/c.c
printf '#include "../%s.h"\n' disk uart > b/c.c
for s in a b; do
  (cd $s && clang-19 -O2 -flto -c c.c -o out)
  clang-19 -flto -fuse-ld=lld -rdynamic main.c $s/out -o $s/run
done
[ "$(a/run)" != "$(b/run)" ]
