#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an entry becomes zero, so lld folds its table with another one"}
cat > x.c <<'E'
#include <stdio.h>
__attribute__((noinline, weak)) void show(const int *p) { for (int i = 0; i < 5; i++) printf("%02x", p[i]); }
static const int a[] = {1, 2, 3, 4, 5}, b[] = {1, 2, 3, 4, 0}, c[] = {1, 2, 3, 4, LAST};
int main(void) { show(a); show(b); show(c); }
E
clang-19 -O2 -s -fdata-sections -fuse-ld=lld -Wl,--icf=all,--ignore-data-address-equality -DLAST=5 x.c -o a/out
clang-19 -O2 -s -fdata-sections -fuse-ld=lld -Wl,--icf=all,--ignore-data-address-equality -DLAST=0 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
