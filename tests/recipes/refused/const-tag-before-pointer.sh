#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a packed pointer after a letter reads as text, and leads to the start of another variable"}
cat > x.c <<'E'
int P[4] = {P_}, Q[4] = {Q_};
const struct __attribute__((packed)) option { char letter; int *value; } option = {'x', P};
E
echo 'extern const struct __attribute__((packed)) option { char letter; int *value; } option; int main(void) { __builtin_printf("%d", *option.value); }' > m.c
gcc -O2 -fno-pie -no-pie -fno-builtin -DP=red -DP_=3 -DQ=blue -DQ_=20 m.c x.c -o a/out
gcc -O2 -fno-pie -no-pie -fno-builtin -DP=blue -DP_=20 -DQ=red -DQ_=3 m.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
