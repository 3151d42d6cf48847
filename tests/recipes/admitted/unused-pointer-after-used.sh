#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "a pointer that nothing uses follows a used one on each side, and is another"}
echo 'const char *const first = "the first text";' > first.c
echo 'const char *const second = "the second text"; const char *other(void) { return second; }' > second.c
echo 'static const long rows[2] = {1, 2}; const void *const unused = rows;' > unused.c
echo 'const char *const spare = "a spare text";' > spare.c
echo 'extern const char *const first; int main(int n, char **v) { __builtin_puts(first); }' > main.c
gcc -O2 -s main.c first.c unused.c second.c spare.c -o a/out
gcc -O2 -s unused.c second.c main.c first.c spare.c -o b/out
