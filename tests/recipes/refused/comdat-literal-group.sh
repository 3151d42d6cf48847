#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A function's constant is in another function's COMDAT group, so the link fails when that group is discarded"}
cat > x.s <<'E'
.section .text.f,"axG",@progbits,f,comdat
.weak f
.type f,@function
f: mov .Lk(%rip),%eax
ret
.size f,.-f
.section .text.g,"axG",@progbits,g,comdat
.weak g
.type g,@function
g: xor %eax,%eax
ret
.size g,.-g
.section .rodata,"aG",@progbits,OWNER,comdat
.Lk: .long 7
.section .note.GNU-stack,"",@progbits
E
sed s/OWNER/f/ x.s | as -o a/out; sed s/OWNER/g/ x.s | as -o b/out
printf 'extern "C" inline int g() { return 0; } extern "C" int f(); int main() { __builtin_printf("%%d\\n", f() + g()); }' > m.cc
for s in a b; do echo $s: $(g++ m.cc $s/out -o $s/prog 2>&1 | head -1; $s/prog 2>/dev/null); done
