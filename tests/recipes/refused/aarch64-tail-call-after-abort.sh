#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a tail call that lies after a call of abort names another function, and clang puts the one that is named first next"}
cat > x.c <<'E'
void abort(void); int puts(const char *);
__attribute__((noinline)) static int left(int x) { return x + 1; }
__attribute__((noinline)) static int right(int x) { return x * 9; }
int run(int x, int y) {
  if (x < 0) abort();
  if (__builtin_expect_with_probability(y == 1, 1, 1e-7)) return ONE(x);
  if (__builtin_expect_with_probability(y == 7, 1, 1e-7)) return puts("seven");
  return 3;
}
int both(int x) { return left(x) + right(x); }
E
printf '%s\n' 'int printf(const char *, ...), run(int, int); int main(void) { printf("%d\n", run(1, 1)); }' > main.c
clang-19 --target=aarch64-linux-gnu -O2 -DONE=left main.c x.c -o a/out
clang-19 --target=aarch64-linux-gnu -O2 -DONE=right main.c x.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
