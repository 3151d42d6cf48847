#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a nameless cold part inherits the page of the GOT, and loads the slot of another variable, which took the place of the first"}
cat > x.c <<'E'
extern int count, left, right; int show(int *); __attribute__((cold)) void warn(void);
int run(int n) {
  int x = show(&count);
  if (n == 1) { warn(); x = show(&ONE); warn(); }
  return x + show(&count);
}
int both(void) { int x = left; show(&count); return x - right; }
E
cat > main.c <<'E'
int printf(const char *, ...), run(int), both(void); int count = 1, left = 10, right = 20;
int show(int *p) { return *p; } void warn(void) {}
int main(int n, char **v) { int x = run(n); printf("%d %d\n", x, both()); }
E
ln -s "$(command -v ld.lld || command -v ld.lld-19)" ld.lld
build() {
  aarch64-linux-gnu-gcc -O2 -fpic -freorder-blocks-and-partition -fno-asynchronous-unwind-tables -fno-unwind-tables \
    -B. -fuse-ld=lld -s x.c main.c "$@"
}
build -DONE=left -o a/out
build -DONE=right -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
