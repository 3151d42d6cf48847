#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables trade places along with their uses, their bases lie in the list of constructors that the same function walks, and two other functions trade places"}
cat > x.c <<'E'
#include <stdio.h>
typedef void (*init)(int, char **, char **);
extern init __init_array_start[], __init_array_end[];
#define DEFINE_p int p[4] = {1}; int get_p(void) { return p[0]; }
#define DEFINE_q int q[4] = {2}; int get_q(void) { return q[1] + 1; }
#define DEFINE_(name) DEFINE_##name
#define DEFINE(name) DEFINE_(name)
DEFINE(ONE) DEFINE(OTHER)
__attribute__((noinline)) int f(long i, long j) {
  for (init *it = __init_array_start; it != __init_array_end; it++) printf("%d\n", *it != 0);
  return ONE[i - 142] * 10 + OTHER[j - 137];
}
int main(int n, char **v) { printf("%d\n", f(141 + n, 136 + n)); }
E
gcc -O2 -fno-pie -no-pie -DONE=p -DOTHER=q x.c -o a/out
gcc -O2 -fno-pie -no-pie -DONE=q -DOTHER=p x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
