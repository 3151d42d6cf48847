#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string that is read by an index gets another tail, which the linker shares with another string"}
echo 'int status(int i) { return ("status: " TAIL)[i]; }' > status.c
echo 'const char *good(void) { return "good"; }' > good.c
echo 'const char *poor(void) { return "is poor"; }' > poor.c
echo 'int status(int); int main(int n, char **v) { __builtin_printf("%c", status(n + 7)); }' > main.c
gcc -O2 -s -DTAIL='"good"' main.c status.c good.c poor.c -o a/out
gcc -O2 -s -DTAIL='"is poor"' main.c status.c poor.c good.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
