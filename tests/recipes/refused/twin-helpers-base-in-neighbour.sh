#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "each helper indexes its own table from a base in one neighbour"}
unit() { echo "static int $1[8] = {$2, 2, 3, 4, 5, 6, 7, 8}; __attribute__((noinline)) static int get(long i) { return $1[i - 1]; }  inline __attribute__((noinline)) int pick(long i) { return get(i) + 1; } int use_$1(long i) { return pick(i) * $2 + get(i+1); } void set_$1(int x) { $1[3] = x; }" > $1.cc; }
unit red 10; unit blue 20
echo 'int head[8] = {9,9,9,9,9,9,9,9}; int use_red(long); int main(int n, char **v) { __builtin_printf("%d", use_red(n) + head[2]); }' > m.cc
for n in {1..12}; do echo "int t${n}[8 * ($n % 3 + 2)] = {$n}; int filler$n(int x) { return t${n}[0] * $n + x; }" > "filler$n.c"; done
g++ -O2 -fno-pie -no-pie m.cc red.cc filler{1..12}.c blue.cc -o a/out
g++ -O2 -fno-pie -no-pie m.cc blue.cc filler{7..12}.c filler{1..6}.c red.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
