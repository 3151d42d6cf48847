#!/bin/bash
# The arguments are the source of a caller of f, and its level of optimization.
echo "$1" >c.c
echo 'int h() { return 0; } int main(void) { return 0; }' >h.c
gcc "$2" -c c.c h.c
build() {
  cat >f.s <<F
.globl f
.type f, @function
f: lea 1(%rdi), %$2
   lea 2(%rdi), %$3
   imul %$2, %$3
   lea 3(%rdi), %eax
   imul %$3, %eax
   ret
.size f, .-f
.section .note.GNU-stack, "", @progbits
F
  gcc c.o h.o f.s -o $1/out
}
build a r8d esi
build b esi r8d
