#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two statements change places around a label that only a table of distances from the function's first instruction leads to"}
cat > f.c <<'E'
void show(long, long, long);
void run(long op, long x, long y) {
    static const int at[] = {&&both - &&start, &&second - &&start};
start:
    if (op < 2) goto *(&&start + at[op]);
both:
    FIRST;
second:
    SECOND;
    show(op, x, y);
}
E
echo 'void run(long, long, long); void show(long op, long x, long y) { __builtin_printf("%ld %ld", x, y); }
int main(void) { run(1, 10, 100); }' > m.c
gcc -O2 -DFIRST='x ^= 1' -DSECOND='y ^= 2' f.c m.c -o a/out
gcc -O2 -DFIRST='y ^= 2' -DSECOND='x ^= 1' f.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
