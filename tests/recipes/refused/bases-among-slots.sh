#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables trade places along with their uses, and their bases lie within slots of the linker that change places too"}
cat > x.c <<'E'
#include <stdio.h>
#include <stdlib.h>
#define DEFINE_p int p[4] = {1};
#define DEFINE_q int q[4] = {2};
#define DEFINE_(name) DEFINE_##name
#define DEFINE(name) DEFINE_(name)
DEFINE(ONE) DEFINE(OTHER)
__attribute__((noinline)) int f(long i, long j) { return ONE[i - 13] * 10 + OTHER[j - 7]; }
int main(int n, char **v) { printf("%d\n", f(12 + n, 6 + n)); }
E
echo 'int puts(const char *); void one(void) { puts("one"); }' > 1.c
echo 'int rand(void); int two(void) { return rand(); }' > 2.c
build() { gcc -O2 -fno-pie -no-pie -fuse-ld=gold "$@"; }
build -DONE=p -DOTHER=q 1.c 2.c x.c -o a/out
build -DONE=q -DOTHER=p 2.c 1.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
