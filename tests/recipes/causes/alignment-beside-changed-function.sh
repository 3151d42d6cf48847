#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "One function gains an alignment while another changes.", "names": ["4096"]}
cat > x.c <<'E'
ALIGN int entry(int x) { return x * 3; }
int other(int x) { return x + N; }
E
gcc -O2 -DN=1 -DALIGN= -c x.c -o a/out
gcc -O2 -DN=2 '-DALIGN=__attribute__((aligned(4096)))' -c x.c -o b/out
echo 'int entry(int); int main(void) { int (*volatile p)(int) = entry; __builtin_printf("%d", (long)p % 4096 == 0); }' > m.c
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
