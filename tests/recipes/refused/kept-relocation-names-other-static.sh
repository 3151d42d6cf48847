#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the kept relocation names another static thread-local array on each side, and is taken to settle the doubt"}
cat > x.c <<'E'
static __thread char P[16] = {[15] = P_}, Q[16] = {[15] = Q_}, next[16] = {1};
int top(char *end);
int first(void) { return top(Q + sizeof Q); }
void other(void) { top(red + 1); top(blue + 1); top(next + 1); }
E
echo 'int first(void); int top(char *end) { return end[-1]; }
int main(void) { __builtin_printf("%d", first()); }' > m.c
gcc -O2 -fno-toplevel-reorder -Wl,--emit-relocs -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -fno-toplevel-reorder -Wl,--emit-relocs -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
