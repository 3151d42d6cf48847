#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "names": ["base-outside-object"], "why": "the base of a table lies 8,800 bytes before it, in another array on each side"}
cat > pick.c <<'E'
static const long low[4] = {1, 2, 3, 4}, high[4] = {5, 6, 7, 8};
long pick(long code) { const long *base = TABLE - 1100; __asm__("" : "+r"(base)); return base[code]; }
long both(long i) { return low[i] + high[i]; }
E
echo 'const char filler[21000] = {1}; int fill(int i) { return filler[i] * 3; }' > filler.c
echo 'const char other[20000] = {2}; int pad(int i) { return other[i]; }' > other.c
echo 'int printf(const char *, ...); long pick(long); int main(int n, char **v) { printf("%ld", pick(n + 1100)); }' > main.c
gcc -O2 -DTABLE=low main.c other.c filler.c pick.c -o a/out
gcc -O2 -DTABLE=low main.c filler.c other.c pick.c -o b/out
