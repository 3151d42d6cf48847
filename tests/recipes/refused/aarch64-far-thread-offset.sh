#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a relaxed thread-local offset over 64 KiB reaches another variable, which the new link order put there"}
cat > x.c <<'E'
int printf(const char *, ...);
__thread char buffer[70000] = {1};
extern __thread int left, right;
int main(void) { printf("%d\n", ONE); }
E
echo '__thread int left = 1; void set_left(int x) { left = x; }' > l.c
echo '__thread int right = 2; void add_right(int x) { right += x; }' > r.c
aarch64-linux-gnu-gcc -O2 -DONE=left x.c l.c r.c -o a/out
aarch64-linux-gnu-gcc -O2 -DONE=right x.c r.c l.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
