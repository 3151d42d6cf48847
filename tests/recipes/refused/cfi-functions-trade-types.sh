#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions trade types, so their entries trade places in the jump table whose range CFI checks"}
cat > x.c <<'X'
int first(int x) { return x + 1; }
int fifth(unsigned x) { return x * 77; }
int second(A x) { return x * 20; }
int fourth(unsigned x) { return x * 4000; }
int third(B x) { return x * 300; }
void *volatile handlers[] = {first, second, third, fourth, fifth};
int main(int n, char **v) { __builtin_printf("%d %d\n", ((int (*)(int))handlers[n])(n), ((int (*)(unsigned))handlers[n + 1])(n)); }
X
build() { clang-19 -O2 -flto -fvisibility=hidden -fsanitize=cfi-icall -fno-sanitize-ignorelist -fuse-ld=lld -s x.c "$@"; }
build -DA=int -DB=unsigned -o a/out
build -DA=unsigned -DB=int -o b/out
run() { "$1/out" || echo trapped; }
[ "$(run a)" != "$(run b)" ]
