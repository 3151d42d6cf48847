#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places, and the end of the second is the start of a named neighbour"}
cat > x.c <<'E'
char P[16] = {[15] = P_}, Q[16] = {[15] = Q_}, next[16] = {1};
int top(char *end);
int first(long i) { return top(Q + sizeof Q) + 1; }
E
echo 'extern char red[], blue[]; int first(long); int top(char *end) { return end[-1]; }
int main(void) { __builtin_printf("%d %d", first(0), red[1] + blue[1]); }' > m.c
build() { clang-19 --target=s390x-linux-gnu -fuse-ld=lld -O2 -fno-pie -no-pie x.c m.c "$@"; }
build -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
build -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
[ "$(qemu-s390x -L /usr/s390x-linux-gnu a/out)" != "$(qemu-s390x -L /usr/s390x-linux-gnu b/out)" ]
