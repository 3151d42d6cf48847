#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes a literal of zeros for a table that starts with a zero, at a fixed address"}
cat > x.c <<'E'
#include <stdio.h>
__attribute__((noinline, weak)) void show(const char *p, int n) { while (n--) printf("%02x", *p++); }
static const char table[] = {0, 1, 2};
int main(void) { show("", 1); show(table, 3); show(BYTES, 3); }
E
gcc -O2 -fno-pie -no-pie -s -DBYTES=table x.c -o a/out
gcc -O2 -fno-pie -no-pie -s '-DBYTES="\0\0"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
