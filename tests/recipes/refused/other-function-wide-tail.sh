#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another nameless function of the same shape, whose wide literal ends in another shared tail"}
cat > x.c <<'E'
#include <stdio.h>
#define N __attribute__((noinline))
N void show(const __WCHAR_TYPE__ *p) { printf("%ls", p); }
N void first(void) { show(L"Size: big\n"); }
N void one(void) { show(L"big\n"); puts("1"); }
N void two(void) { show(L"low\n"); putchar('2'); }
N void three(int c) { printf("%d!\n", c); }
N void last(void) { show(L"Size: low\n"); }
int main(int c, char **v) { one(); two(); three(c); CALL(); }
E
clang-19 -O2 -s -ffunction-sections -Wl,--gc-sections -DCALL=first x.c -o a/out
clang-19 -O2 -s -ffunction-sections -Wl,--gc-sections -DCALL=last x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
