#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch return pointers into each other's arrays, through a table of offsets that keeps its bytes"}
cat > x.c <<'E'
static const int red[4] = {1, 3, 2, 3}, blue[4] = {1, 20, 2, 3}, other[4] = {5, 6, 7, 8};
__attribute__((noinline)) const int *pick(int i) {
  switch (i) {
  case 0: return P + 1;
  case 1: return Q + 1;
  case 2: return other + 1;
  case 3: return other + 2;
  case 4: return other + 3;
  case 5: return other;
  }
  return 0;
}
int main(int count, char **words) { __builtin_printf("%d", *pick(count)); }
E
clang --target=aarch64-linux-gnu -O2 -DP=red -DQ=blue -c x.c -o a/out
clang --target=aarch64-linux-gnu -O2 -DP=blue -DQ=red -c x.c -o b/out
aarch64-linux-gnu-gcc a/out -o one
aarch64-linux-gnu-gcc b/out -o two
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu one)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu two)" ]
