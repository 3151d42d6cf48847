#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two static arrays trade uses and places among the globals that clang -Oz merges, and a store with write-back steps the base into them"}
cat > x.c <<'E'
static int calls[4] = {1}, red[4] = {1, 2, 3, 4}, blue[4] = {5, 6, 7, 8};
int note(int);
int f(int n) {
  int sum = 0;
  calls[0] += n;
  for (int i = 0; i < n; i++) sum += note(P[i]++) - Q[i]++;
  return sum;
}
E
echo 'int f(int); int note(int x) { return x; } int main(void) { __builtin_printf("%d", f(2)); }' > m.c
cc() { clang-19 --target=aarch64-linux-gnu -Oz "$@"; }
cc -c -DP=red -DQ=blue x.c -o a/out
cc -c -DP=blue -DQ=red x.c -o b/out
cc m.c a/out -o run-a
cc m.c b/out -o run-b
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-a)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-b)" ]
