#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays of 8 KiB change places, and the end of the second is the start of a named neighbour"}
cat > x.c <<'E'
char P[8192] = {[8191] = P_}, Q[8192] = {[8191] = Q_}, next[16] = {1};
int top(char *end);
int first(void) { return top(Q + sizeof Q); }
E
echo 'extern char red[], blue[], next[]; int first(void); int top(char *end) { return end[-1]; }
int main(void) { __builtin_printf("%d %d %d %d", first(), red[1], blue[1], next[0]); }' > m.c
clang -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
