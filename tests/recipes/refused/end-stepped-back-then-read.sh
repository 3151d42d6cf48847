#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and a pointer steps back from the end of one before it is read"}
cat > x.c <<'E'
int more(void);
int next[4] = {1}, P[4] = {[2] = P_}, Q[4] = {[2] = Q_};
int peek(long n) { int *p = P + 4; while (n-- && more()) p--; return *p; }
E
echo 'extern int red[], blue[]; int peek(long); int more(void) { return 1; }
int main(void) { __builtin_printf("%d %d %d", peek(2), red[2], blue[2]); }' > m.c
gcc -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
