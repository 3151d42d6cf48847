#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two values change places in a nameless outlined function, which leaves them to its callers in x8 and x9"}
cat > f.c <<'E'
#define F(name, result) long name(long x, long y, volatile long *p) { \
    long a = FIRST, b = SECOND, m = a * b; \
    p[0] = m; p[3] = m; p[7] = m; p[9] = m; \
    if (p[1]) return 0; \
    return result; }
F(quotient, a / b)
F(rest, a % b)
F(unsigned_quotient, (unsigned long)a / b)
E
echo 'long quotient(long, long, volatile long *); int main(void) { long p[10] = {0}; __builtin_printf("%ld", quotient(97, 5, p)); }' > m.c
cc="clang-19 --target=aarch64-linux-gnu -Oz -s"
$cc -DFIRST='x + 3' -DSECOND='y + 5' f.c m.c -o a/out
$cc -DFIRST='y + 5' -DSECOND='x + 3' f.c m.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
