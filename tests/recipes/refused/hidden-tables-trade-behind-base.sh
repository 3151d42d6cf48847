#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loop from 1 reads another unit's hidden table, which a relink puts where the first was, and which the linker lists as a file's static"}
unit() { echo "long $1[4] = {$2, 5, $2 + 7, $2 + 9}; long get_$1(int i) { return $1[i] * $2; }" > "$1.c"; }
unit red 3
unit blue 7
cat > m.c <<'E'
extern long V[4];
__attribute__((noipa)) void show(long n) { for (long i = 1; i <= n; i++) __builtin_printf("%ld %ld\n", i, V[i - 1]); }
int main(int n, char **v) { show(n + 1); }
E
gcc -O2 -fvisibility=hidden -fuse-ld=lld -DV=red m.c red.c blue.c -o a/out
gcc -O2 -fvisibility=hidden -fuse-ld=lld -DV=blue m.c blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
