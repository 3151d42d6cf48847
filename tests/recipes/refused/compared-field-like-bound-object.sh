#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in an object, a pointer is compared with a field of another variable, which passes for the bound of an array that the function walks"}
cat > x.c <<'X'
struct kind { long id, tag; };
static struct kind file = {1}, directory = {2};
static int list[4]={1,2,3};
__attribute__((noinline)) int count(long *q) {
  if (q == &K.tag) return -1;
  int n = 0;
  for (int *p = list; *p; p++) n += ++*p;
  return n;
}
int main(int c, char **v) { __builtin_printf("%d\n", count(c?&file.tag:&directory.tag)); }
X
clang-19 -O2 -c -DK=file x.c -o a/out
clang-19 -O2 -c -DK=directory x.c -o b/out
clang-19 a/out -o one
clang-19 b/out -o two
[ "$(./one)" != "$(./two)" ]
