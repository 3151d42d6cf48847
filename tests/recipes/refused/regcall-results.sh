#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members change places in a result that regcall returns in rdi and rsi, and that the function also reads"}
cat > f.c <<'E'
struct five { long a, b, c, d, e; };
__attribute__((regcall)) struct five make(volatile long *p) {
    long x = p[0] + 1, y = p[1] + 2;
    p[2] = x, p[3] = y;
    return (struct five){0, 0, 0, FIRST, SECOND};
}
E
echo 'struct five { long a, b, c, d, e; }; __attribute__((regcall)) struct five make(long *);
int main(void) { long p[4] = {10, 20}; __builtin_printf("%ld", make(p).d); }' > m.c
clang-19 -O2 -DFIRST=x -DSECOND=y f.c m.c -o a/out
clang-19 -O2 -DFIRST=y -DSECOND=x f.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
