#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "GNU ld relaxes local-dynamic code to negative offsets, and two thread-local variables change places along with their uses"}
cat > x.c <<'E'
static __thread int P = P_, Q = Q_;
__attribute__((noinline)) void set(int n) { P += n; Q *= n; }
__attribute__((noinline)) int f(void) { return P * 100 + Q; }
int main(int n, char **v) { __builtin_printf("%d\n", f()); return n > 5 ? (set(n), 1) : 0; }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fPIC -fuse-ld=bfd x.c
[ "$(a/out)" != "$(b/out)" ]
