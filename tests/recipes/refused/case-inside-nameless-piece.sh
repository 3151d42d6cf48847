#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two pairs of cases change places but for their second labels, whose entries in the jump table stay"}
echo 'int a, b, c, d, e;
#define FIRST(second) case 1: a++; case second: b++; break;
#define LAST(second) case 3: c++; case second: d++; break;
__attribute__((noinline)) void count(int kind) {
    switch (kind) { case 0: e = 7; break; ONE(2) OTHER(4) case 5: e++; }
}
int main(int n, char **v) { count(n + 1); __builtin_printf("%d %d %d %d", a, b, c, d); }' > x.c
build() { gcc -O2 -fno-asynchronous-unwind-tables -fno-pie -no-pie -s x.c "$@"; }
build -DONE=FIRST -DOTHER=LAST -o a/out
build -DONE=LAST -DOTHER=FIRST -o b/out
[ "$(a/out)" != "$(b/out)" ]
