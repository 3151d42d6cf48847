#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, which passes another list of strings with the same first entry"}
cat > x.c <<'E'
#include <stdio.h>
#define N __attribute__((noinline))
const char *const A[] = {"a", "b", 0}, *const B[] = {"a", "c", 0};
N void show(const char *const *p) { while (*p) puts(*p++); }
N void first(void) { show(A); }
N void one(void) { show(A + 1); puts("1"); }
N void two(void) { show(B + 1); putchar('2'); }
N void three(int c) { printf("%d!\n", c); }
N void last(void) { show(B); }
int main(int c, char **v) { one(); two(); three(c); CALL(); }
E
clang-19 -O1 -flto -s -fno-pie -no-pie -DCALL=first x.c -o a/out
clang-19 -O1 -flto -s -fno-pie -no-pie -DCALL=last x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
