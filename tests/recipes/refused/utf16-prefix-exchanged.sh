#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two UTF-16 arguments are exchanged, and one begins the other"}
cat > m.c <<'END'
#include <stdio.h>
#include <uchar.h>
__attribute__((noinline)) void say(const char16_t *text) { while (*text) putchar(*text++); puts(""); }
int main(void) { say(FIRST); say(SECOND); }
END
clang-19 -O2 -fuse-ld=lld -DFIRST='u"m"' -DSECOND='u"ms"' m.c -o a/out
clang-19 -O2 -fuse-ld=lld -DFIRST='u"ms"' -DSECOND='u"m"' m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
