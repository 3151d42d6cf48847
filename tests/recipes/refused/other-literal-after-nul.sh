#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes another literal, which is the same up to its first NUL"}
cat > x.c <<'E'
#include <stdio.h>
void show(const char *p) { printf("%s=%s\n", p, p + 5); }
int main(void) { show("mode\0fast"); show("mode\0slow"); show(TEXT); }
E
clang-19 -O0 '-DTEXT="mode\0fast"' x.c -o a/out
clang-19 -O0 '-DTEXT="mode\0slow"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
