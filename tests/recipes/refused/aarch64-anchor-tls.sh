#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "gcc reaches thread-local variables by offsets from a TLS section anchor, which are not followed, yet .tdata is not rigid in an AArch64 object"}
cat > x.c <<'E'
#define D_red static __thread int red = 1;
#define D_blue static __thread int blue = 2;
#define D_(x) D_##x
#define D(x) D_(x)
D(P) D(Q) static __thread int calls = 1;
int count(void) { return calls++; }
int first(int n) { return P += n; }
int second(int n) { return Q *= n; }
E
printf '#include <stdio.h>\nint first(int), second(int); int main(void) { printf("%%d %%d\\n", first(10), second(10)); }\n' > m.c
f="aarch64-linux-gnu-gcc -O2 -fPIC -c x.c"
$f -DP=red -DQ=blue -o a/out; $f -DP=blue -DQ=red -o b/out
for s in a b; do aarch64-linux-gnu-gcc -static m.c $s/out -o $s/prog; echo $s: $(qemu-aarch64 $s/prog); done
