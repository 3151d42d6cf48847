#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The group's signature is another symbol, which demangles to the same text once parameters are dropped, so the linker discards the group on one side only"}
cat > x.s <<'E'
.section .text.pick,"axG",@progbits,SIG,comdat
.weak pick
.type pick,@function
pick: mov $1,%eax
ret
.size pick,.-pick
.section .note.GNU-stack,"",@progbits
E
sed s/SIG/_Z1fi/ x.s | as -o a/out; sed s/SIG/_Z1fl/ x.s | as -o b/out
printf 'inline int f(int x) { return x; } extern "C" int pick() __attribute__((weak)); int main() { __builtin_printf("%%d\\n", pick ? pick() : f(0)); }' > m.cc
for s in a b; do g++ m.cc $s/out -o $s/prog; echo $s: $($s/prog); done
