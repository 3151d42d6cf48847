#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "An alias goes from one changed function to another.", "names": ["handler"]}
cat > x.c <<'E'
int add(int x) { return x + N; }
int mul(int x) { return x * (1000 + N); }
int handler(int) __attribute__((alias(TO)));
E
echo 'int handler(int); int main(void) { __builtin_printf("%d", handler(5) > 1000); }' > m.c
gcc -O2 -DN=1 '-DTO="add"' -c x.c -o a/out
gcc -O2 -DN=2 '-DTO="mul"' -c x.c -o b/out
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
