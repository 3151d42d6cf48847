#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "an edit calls a function that indexes another table from a base in one neighbour"}
unit() { echo "int $1[8] = {$2, 2, 3, 4, 5, 6, 7, 8}; int get_$1(long i) { return $1[i - 1]; } int *all_$1(void) { return $1; }" > $1.c; }
unit red 10; unit blue 20
echo 'int head[8] = {9,9,9,9,9,9,9,9}; int *get_head(void) { return head; }' > head.c
echo 'int get_red(long), get_blue(long); int both(int i) { return get_red(i) * 3 + get_blue(i+2); } int main(int n, char **v) { __builtin_printf("%d", USE(n)); }' > m.c
for n in {1..12}; do echo "int t${n}[8] = {$n}; int filler$n(int x) { return t${n}[0] * $n + x; }" > "filler$n.c"; done
gcc -O2 -fno-pie -no-pie -s -DUSE=get_red m.c head.c red.c filler{1..12}.c blue.c -o a/out
gcc -O2 -fno-pie -no-pie -s -DUSE=get_blue m.c head.c blue.c filler{12..1}.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
