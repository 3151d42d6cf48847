#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop compares the entries of a list with a field of another variable, which is emitted in the place of the first, and that inner address passes for the bound of the list"}
cat > x.c <<'X'
struct kind { int id, tag; };
static struct kind file = {1}, directory = {2};
static int *list[4];
__attribute__((noinline)) int count(void) {
  int n = 0;
  for (int **p = list; *p; p++) n += *p == &K.tag;
  return n;
}
int main(void) { list[0] = &file.tag; list[1] = &file.tag; list[2] = &directory.tag; __builtin_printf("%d\n", count()); }
X
clang-19 -O2 -DK=file x.c -o a/out
clang-19 -O2 -DK=directory x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
