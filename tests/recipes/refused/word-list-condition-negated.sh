#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a negated condition picks the other of two lists of words, which begin with the same word"}
cat > x.c <<'E'
void show(const char *);
void pick(int c) { show(TEST ? "key\0one\0" : "key\0two\0"); }
E
cat > main.c <<'E'
#include <stdio.h>
void pick(int);
void show(const char *p) { puts(p + 4); }
int main(void) { pick(1); }
E
clang-19 -O2 -c -DTEST=c x.c -o a/out
clang-19 -O2 -c '-DTEST=!c' x.c -o b/out
gcc main.c a/out -o one && gcc main.c b/out -o other && [ "$(./one)" != "$(./other)" ]
