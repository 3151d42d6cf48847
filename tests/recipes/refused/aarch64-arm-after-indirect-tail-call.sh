#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an arm of a switch lies after an indirect tail call, whose registers it is given, and its load from the GOT names another variable"}
cat > x.c <<'E'
extern int count, left, right; int ext(int);
int run(int op, int (*next)(int)) {
  int x = ext(count);
  switch (op) {
  case 0: return ext(x) + 1;
  case 1: return ext(x + 2) * 3;
  case 2: return next(x);
  case 3: return x + ONE;
  case 4: return x - 7;
  case 5: return x * 11;
  case 6: return x ^ 5;
  case 7: return x << 3;
  case 8: return ext(x) - 9;
  case 9: return x / 3;
  case 10: return x % 7;
  case 11: return x | 64;
  case 12: return -x;
  }
  return 0;
}
int both(void) { return left - right; }
E
printf '%s\n' 'int printf(const char *, ...), run(int, int (*)(int)), count, left = 10, right = 20; int ext(int x) { return x; } int main(void) { printf("%d\n", run(3, ext)); }' > main.c
cc="aarch64-linux-gnu-gcc -O2 -fpic -fuse-ld=gold x.c main.c"
$cc -DONE=left -o a/out
$cc -DONE=right -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
