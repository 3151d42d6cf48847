#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "gcc names a static array anon.0, which passes for a literal of Rust's"}
cat > x.c <<'X'
int at(const char *base, long code);
int digit(long code) { static const char Q[16] __attribute__((used)) = Q_, P[16] __attribute__((used)) = P_; return at(P - '0', code); }
X
for n in 1 2 3 4; do echo "int filler$n(int x) { return x * $n + 7; }" > "filler$n.c"; done
echo 'int digit(long); int at(const char *p, long c) { return p[c]; } const char head[256] = {1}; int main(int n, char **v) { __builtin_printf("%d", digit(48 + n) + head[0]); }' > m.c
gcc -O2 -DP=anon -DP_='"anonymous-user1"' -DQ=root -DQ_='"administrator-2"' m.c x.c filler{1,2,3,4}.c -o a/out
gcc -O2 -DQ=anon -DQ_='"anonymous-user1"' -DP=root -DP_='"administrator-2"' m.c x.c filler{4,3,2,1}.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
