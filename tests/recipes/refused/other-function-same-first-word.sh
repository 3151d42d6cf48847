#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "calls of two nameless functions change places, whose literals differ only after a NUL"}
cat > x.c <<'E'
#include <stdio.h>
void show(const char *p) { puts(p + 4); }
void a(void) { show("key\0one"); }
void b(void) { show("key\0two"); }
int main(void) { CALLS; }
E
gcc -O0 -s '-DCALLS=a(); b()' x.c -o a/out
gcc -O0 -s '-DCALLS=b(); a()' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
