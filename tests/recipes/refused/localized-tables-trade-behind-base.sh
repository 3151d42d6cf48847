#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables that a version script makes local, and lld lists like static ones, trade places along with a biased use"}
unit() { echo "long $1[4] = {$2, 5, $2 + 7, $2 + 9}; long get_$1(int i) { return $1[i] * $2; }" > "$1.c"; }
unit red 3
unit blue 7
echo 'extern long V[4]; __attribute__((noipa)) long at(long i) { return V[i - 1]; }
int main(int n, char **v) { __builtin_printf("%ld", at(n)); }' > m.c
echo '{ global: main; local: *; };' > exports
build() { gcc -O2 -fno-pie -no-pie -fuse-ld=lld -Wl,--version-script=exports m.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
