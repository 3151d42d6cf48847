#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an address that is shifted like a wide mask names another variable, which a new link order puts in its place"}
echo 'int balance = 100; int get_balance(void) { return balance; }' > balance.c
echo 'int fee = 3; int get_fee(void) { return fee + 1; }' > fee.c
echo 'int take(unsigned long handle) { return *(int *)(handle >> 32); }' > take.c
echo 'extern int balance, fee; int take(unsigned long); int main(void) { __builtin_printf("%d", take((unsigned long)&ONE << 32)); }' > main.c
for n in 1 2 3 4; do echo "int step$n(int x) { return x * $n$n + 7; }" > "step$n.c"; done
clang-19 -O1 -fno-pie -no-pie -s -DONE=balance main.c take.c balance.c fee.c step1.c step2.c step3.c step4.c -o a/out
clang-19 -O1 -fno-pie -no-pie -s -DONE=fee main.c step4.c step3.c step2.c step1.c fee.c balance.c take.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
