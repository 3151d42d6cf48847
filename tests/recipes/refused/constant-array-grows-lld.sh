#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant array grows from 4 to 400, and its end pointer with it"}
cat > x.c <<'E'
#include <stdio.h>
static const int table[SIZE] = {1, 2, 3, 4};
__attribute__((noinline, weak)) void show(const int *p, const int *end) { while (p < end) printf("%02x", *p++); }
int main(void) { show(table, table + SIZE); }
E
clang-19 -O2 -s -fuse-ld=lld -DSIZE=4 x.c -o a/out
clang-19 -O2 -s -fuse-ld=lld -DSIZE=400 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
