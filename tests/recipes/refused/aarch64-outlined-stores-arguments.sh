#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two values change callee-saved registers, which a nameless outlined function stores in its caller's array as if it saved them"}
cat > f.c <<'E'
void note(long), see(long *);
#define F(name, n) long name(long x, long y) { \
    long a = FIRST(n), b = SECOND(n); \
    note(n); \
    note((a * b) ^ (255 << n)); \
    long pair[2] = {a, b}; \
    see(pair); \
    return n; }
F(f, 1) F(g, 2) F(h, 3)
E
cat > m.c <<'E'
long f(long, long);
void note(long x) {}
void see(long *p) { __builtin_printf("%ld %ld", p[0], p[1]); }
int main(void) { f(10, 20); }
E
cc="clang-19 --target=aarch64-linux-gnu -Oz -s"
$cc '-DFIRST(n)=x + n' '-DSECOND(n)=y + 2 * n' f.c m.c -o a/out
$cc '-DFIRST(n)=y + 2 * n' '-DSECOND(n)=x + n' f.c m.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
