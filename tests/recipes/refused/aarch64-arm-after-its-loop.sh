#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the entry of a switch's arm lies after its loop, so the walk meets the loop without the page, and a load from the GOT after it names another variable"}
cat > x.c <<'E'
extern volatile int count, left, right; int ext(int), show(volatile int *);
int run(int op, int n, int x) {
  switch (op) {
  case 0: x = ext(x) + 1; break;
  case 1: for (int i = 0; i < n; i++) count += x; x = show(&ONE); break;
  case 2: x *= 11; break;
  case 3: x = show(&count); break;
  case 4: x -= 7; break;
  case 5: x ^= 5; break;
  case 6: x = ext(x + 2) * 3; break;
  case 9: x <<= 3; break;
  }
  return ext(x);
}
int both(void) { int x = left; ext(0); return x - right; }
E
cat > main.c <<'E'
int printf(const char *, ...), run(int, int, int); volatile int count, left = 10, right = 20;
int ext(int x) { return x; } int show(volatile int *p) { return *p; }
int main(void) { printf("%d\n", run(1, 2, 3)); }
E
cc="aarch64-linux-gnu-gcc -Os -fpic -fuse-ld=gold x.c main.c"
$cc -DONE=left -o a/out
$cc -DONE=right -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
