#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table of offsets leads only into the middle of two named arrays, which change places"}
cat > x.c <<'E'
static const int red[4] = {1, 3, 2, 3}, blue[4] = {1, 20, 2, 3};
__attribute__((noinline)) const int *pick(int i) {
  switch (i) {
  case 0: return P + 1;
  case 1: return Q + 1;
  case 2: return P + 2;
  case 3: return Q + 2;
  case 4: return P + 3;
  case 5: return Q + 3;
  }
  return 0;
}
int sum(int i) { return red[i] + blue[i]; }
int main(int count, char **words) { __builtin_printf("%d", *pick(count)); }
E
clang -O2 -fpie -pie -DP=red -DQ=blue x.c -o a/out
clang -O2 -fpie -pie -DP=blue -DQ=red x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
