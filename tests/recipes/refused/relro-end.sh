#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "PT_GNU_RELRO no longer reaches a page boundary, so glibc protects nothing and constants stay writable"}
cat > x.c <<'E'
#include <stdio.h>
int f(void) { return 1; } int (*const table[])(void) = { f };
int main(void) { void *volatile *p = (void *)table; __asm__("" : "+r"(p)); *p = 0; puts("RELRO is writable"); }
E
f="clang-19 -O2 -fuse-ld=lld -Wl,-z,relro,-z,now,--build-id=none x.c"
$f -o a/out; $f -Wl,-z,common-page-size=16 -o b/out
ulimit -c 0; for s in a b; do echo $s: $($s/out || echo protected); done 2>/dev/null
