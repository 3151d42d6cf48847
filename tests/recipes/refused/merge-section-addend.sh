#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "In an SHF_MERGE section a section symbol's addend selects the string, before the pc bias is taken out, so the linker picks another one"}
cat > x.s <<'E'
.section .rodata.str1.1,"aMS",@progbits,1
.Lbase:
.La: .asciz "first"
.Lb: .asciz "second"
.text
.globl one, two
.type one,@function
.type two,@function
one: lea .La(%rip),%rax
ret
.size one,.-one
two: .byte 0x48,0x8d,0x05
.reloc ., R_X86_64_PC32, TARGET
.long 0
ret
.size two,.-two
.section .note.GNU-stack,"",@progbits
E
printf '#include <stdio.h>\nchar *one(), *two(); int main(void) { puts("first"); puts("other text"); puts(two()); }\n' > m.c
sed 's/TARGET/.Lb-4/' x.s | as -o a/out; sed 's/TARGET/.rodata.str1.1+2/' x.s | as -o b/out; readelf -r a/out b/out | grep PC32
for s in a b; do gcc -O2 m.c $s/out -o $s/prog; echo $s: $($s/prog | tail -1); done
