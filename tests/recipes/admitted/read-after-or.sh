#!/bin/bash
# {"verdict": ["equivalent"], "why": "a callee's scratch registers are renamed, and its caller does not use what they hold"}
echo 'int f(int, int, int, int); int h(int,int,int,int); int c(int x){int r=f(x,x,x,x); return h(r,-1,-1,-1)+1;}' >c.c
echo 'int h() { return 0; } int main(void) { return 0; }' >h.c
gcc -Os -c c.c h.c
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
