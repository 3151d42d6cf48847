#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function compares twice with another constant, which clang then puts first in its section, and that passes for the end of the section before"}
cat > x.c <<'E'
struct kind { const char *name; long size; };
static const struct kind left = {"left", 1}, right = {"right", 2};
int involves(const struct kind *p, const struct kind *q) { return p == &ONE || q == &ONE; }
int main(void) {
  int x = involves(&left, 0);
  __builtin_printf("%d %d\n", x, involves(&right, 0));
}
E
clang-19 -fuse-ld=lld -DONE=left x.c -o a/out
clang-19 -fuse-ld=lld -DONE=right x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
