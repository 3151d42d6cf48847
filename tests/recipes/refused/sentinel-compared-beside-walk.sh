#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop compares the entries of a list with another variable, which is emitted in the place of the first, and that address passes for the bound of the list"}
cat > x.c <<'X'
struct kind { int id; };
static struct kind file = {1}, directory = {2};
static struct kind *list[4];
__attribute__((noinline)) int count(void) {
  int n = 0;
  for (struct kind **p = list; *p; p++) n += *p == &KIND;
  return n;
}
int main(void) { list[0] = &file; list[1] = &file; list[2] = &directory; __builtin_printf("%d\n", count()); }
X
clang-19 -O2 -DKIND=file x.c -o a/out
clang-19 -O2 -DKIND=directory x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
