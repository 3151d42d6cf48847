#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places around a third, whose start is the end of the first"}
cat > x.c <<'E'
char P[16] = {[15] = P_}, next[16] = {1}, Q[16] = {[15] = Q_};
int top(char *end);
int first(void) { return top(P + sizeof P); }
E
echo 'extern char red[], blue[], next[]; int first(void); int top(char *end) { return end[-1]; }
int main(void) { __builtin_printf("%d %d %d %d", first(), red[1], blue[1], next[0]); }' > m.c
clang -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
