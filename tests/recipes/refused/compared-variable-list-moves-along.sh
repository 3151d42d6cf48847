#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer is compared with another variable, a walked list follows whichever is named, and the two variables keep their order"}
cat > x.c <<'X'
struct kind { long id, tag; };
static struct kind file = {1}, directory = {2};
static struct kind *list[4]={&file,&file,&directory};
__attribute__((noinline)) struct kind *first(void){return &file;}
__attribute__((noinline)) int count(struct kind *q) {
  if (q == &K) return -1;
  int n = 0;
  for (struct kind **p = list; *p; p++) n += (*p)->id++;
  return n;
}
int main(int c, char **v) { list[c+1] = &directory; __builtin_printf("%d\n", count(first())); }
X
clang-19 -O2 -DK=file x.c -o a/out
clang-19 -O2 -DK=directory x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
