#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a callback with port instructions and no unwind entry passes for a constant, and reads another variable"}
cat > x.c <<'E'
int P = P_, Q = Q_;
static int probe(int hardware) {
  if (__builtin_expect(hardware, 1)) { __asm__ volatile("outb %b0, $0x70" :: "a"(1)); __asm__ volatile("outb %b0, $0x71" :: "a"(2)); }
  return P;
}
int (*driver(void))(int) { return probe; }
E
echo 'extern int red, blue; int (*driver(void))(int); int main(int n, char **v) { __builtin_printf("%d %d %d", driver()(n > 5), red, blue); }' > m.c
gcc -O2 -s -fno-asynchronous-unwind-tables -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -s -fno-asynchronous-unwind-tables -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
