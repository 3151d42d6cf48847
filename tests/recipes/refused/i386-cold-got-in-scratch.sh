#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two variables change places along with their use in a cold part, which inherits the GOT's address in edx"}
cat > x.c <<'E'
static int P = P_, Q = Q_;
int calls;
__attribute__((cold)) int note(int);
static __attribute__((cold, noinline)) int slow(int x) { return note(x) + 1; }
int f(int x) { calls++; if (x < 0) return slow(P) + 1; return x; }
int bump_red(void) { return ++red; }
int bump_blue(void) { return --blue; }
E
echo "int putchar(int), f(int); int note(int x) { return x; } int main(void) { putchar('a' + f(-1)); }" > m.c
i686-linux-gnu-gcc -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
i686-linux-gnu-gcc -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(qemu-i386 -L /usr/i686-linux-gnu a/out)" != "$(qemu-i386 -L /usr/i686-linux-gnu b/out)" ]
