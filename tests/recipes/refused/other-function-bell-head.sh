#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, whose literal begins with a bell and ends in another shared tail"}
cat > x.c <<'END'
#include <stdio.h>
#define N __attribute__((noinline))
N void show(const char *p) { printf(p, 10); }
N void first(void) { show("\aError: %d\n"); }
N void one(void) { show("%d\n"); puts("1"); }
N void two(void) { show("%x\n"); putchar('2'); }
N void three(int c) { printf("%d!\n", c); }
N void last(void) { show("\aError: %x\n"); }
int main(int c, char **v) { one(); two(); three(c); CALL(); }
END
clang-19 -O2 -flto -s -DCALL=first x.c -o a/out
clang-19 -O2 -flto -s -DCALL=last x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
