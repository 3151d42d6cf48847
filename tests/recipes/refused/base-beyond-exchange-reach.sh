#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two static tables change places along with their uses, whose bases lie 7,880 bytes before them"}
cat > x.c <<'E'
int before[4000] = {1};
static int red[4] = {3}, blue[4] = {20};
int first(long year) { return P[year - 1970]++; }
int second(long year) { return Q[year - 1970]--; }
E
echo 'int first(long), second(long);
int main(void) { __builtin_printf("%d %d", first(1970), second(1970)); }' > m.c
clang -O2 -fno-pie -no-pie -DP=red -DQ=blue x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=blue -DQ=red x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
