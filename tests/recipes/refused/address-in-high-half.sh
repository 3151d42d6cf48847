#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables are exchanged, whose addresses are shifted into the high half of a word as a wide mask is"}
cat > x.c <<'E'
static int balance = 100, fee = 3;
__attribute__((noinline)) int take(unsigned long handle) { return *(int *)(handle >> 32); }
int main(void) { __builtin_printf("%d", take((unsigned long)&FIRST << 32) - take((unsigned long)&SECOND << 32)); }
E
clang-19 -O1 -fno-pie -no-pie -s -DFIRST=balance -DSECOND=fee x.c -o a/out
clang-19 -O1 -fno-pie -no-pie -s -DFIRST=fee -DSECOND=balance x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
