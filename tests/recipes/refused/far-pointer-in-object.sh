#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A pointer far before its section names another static array, which took the place of the first."}
cat > x.c <<'E'
__attribute__((used)) static int P[8] = {P_, 1, 2}, Q[8] = {Q_, 1, 2};
int *use_red(void) { return red; }
int *use_blue(void) { return blue; }
int *pointer = P - 0x40000;
E
echo 'extern int *pointer; int main(void) { __builtin_printf("%d", pointer[0x40000]); }' > m.c
gcc -w -O2 -fno-pie -DP=red -DP_=3 -DQ=blue -DQ_=20 -c x.c -o a/out
gcc -w -O2 -fno-pie -DP=blue -DP_=20 -DQ=red -DQ_=3 -c x.c -o b/out
for s in a b; do gcc -no-pie m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
