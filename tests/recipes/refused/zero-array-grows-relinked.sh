#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an array of zeros grows, and so does the range that data holds, with a new link order"}
cat > x.c <<'E'
void show(char *, char *);
static char buffer[SIZE];
struct { char *start, *end; } range = {buffer, buffer + SIZE};
void run(void) { show(range.start, range.end); }
E
cat > m.c <<'E'
#include <stdio.h>
void run(void);
void show(char *p, char *end) { printf("%td", end - p); }
int main(void) { run(); }
E
clang-19 -O0 -s -fuse-ld=lld -DSIZE=100 x.c m.c -o a/out
clang-19 -O0 -s -fuse-ld=lld -DSIZE=102 m.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
