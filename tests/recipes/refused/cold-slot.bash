#!/bin/bash
# `build STATEMENT FLAGS...` has a cold part read another slot of the GOT on each side.
build() {
    cat > x.c <<E
extern int count, left, right; int show(int *); __attribute__((cold)) void warn(void);
int run(int n) {
  int x = show(&count);
  if (n == 1) { warn(); $1 warn(); }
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
    local compile=(aarch64-linux-gnu-gcc -O2 -fpic -freorder-blocks-and-partition -B. -fuse-ld=lld "${@:2}" x.c main.c)
    "${compile[@]}" -DONE=left -o a/out
    "${compile[@]}" -DONE=right -o b/out
    [ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
}
