#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table that follows the list of destructors is indexed from 1, which reads as that list's two bounds, and another table takes its place"}
for n in red blue; do
  echo "const char *const ${n}[] = {\"$n 1\", \"$n 2\"}; const char *get_$n(int i) { return ${n}[i]; }" > $n.c
done
cat > m.c <<'E'
extern const char *const red[] __attribute__((visibility("hidden"))), *const blue[] __attribute__((visibility("hidden")));
__attribute__((noinline)) const char *name(long i) { return V[i - 1]; }
int main(int n, char **v) { __builtin_printf("%s", name(n)); }
E
build() { clang-19 --target=aarch64-linux-gnu -O2 -fvisibility=hidden m.c "$@"; }
build -DV=red red.c blue.c -o a/out
build -DV=blue blue.c red.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
