#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms change places in the table of a function that is the same"}
cat > x.c <<'E'
int printf(const char *, ...);
#define APART __attribute__((noinline))
APART void pick(int i) {
  switch (i) { case P: printf("a"); break; case Q: printf("b%d", i); break; case 2: printf("c%x", i); break; case 3: printf("d%o", i); break; case 4: printf("e%u", i); }
}
int main(int n, char **v) { pick(n); }
E
gcc -O0 -DP=0 -DQ=1 x.c -o a/out
gcc -O0 -DP=1 -DQ=0 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
