#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last two arrays of .data change places, and the end of the second is compared and then passed on"}
cat > x.c <<'E'
int last(int *end);
int P[4] = {[3] = P_}, Q[4] = {[3] = Q_};
int check(int *cursor) { return cursor == Q + 4 ? 0 : last(Q + 4); }
E
echo 'extern int red[], blue[]; int check(int *); int last(int *end) { return end[-1]; }
int main(void) { __builtin_printf("%d %d %d", check(0), red[3], blue[3]); }' > m.c
clang-19 -O2 -fno-pie -no-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
