#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and the end of the second is passed twice, as the C runtime takes the ends of an empty list"}
cat > x.c <<'E'
char P[16] = {[15] = P_}, Q[16] = {[15] = Q_}, next[16] = {1};
int pop(char *cursor, char *end);
int first(void) { return pop(Q + sizeof Q, Q + sizeof Q); }
E
echo 'extern char red[], blue[], next[]; int first(void); int pop(char *cursor, char *end) { return cursor[-1] + (end - cursor); }
int main(void) { __builtin_printf("%d %d %d %d", first(), red[1], blue[1], next[0]); }' > m.c
clang -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
