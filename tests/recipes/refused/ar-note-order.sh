#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members that add a note without a symbol change places"}
for n in 1 2; do printf 'void f%s(void){}\n__asm__(".pushsection .note.app,\\"a\\",@note; .balign 4; .long 4,4,1; .asciz \\"app\\"; .long %s; .popsection");\n' $n $n > u$n.c; done
gcc -c u1.c u2.c; ar rcD a/out u1.o u2.o; ar rcD b/out u2.o u1.o
cat > m.c <<'X'
#include <link.h>
#include <stdio.h>
#include <string.h>
extern const ElfW(Ehdr) __ehdr_start; void f1(void), f2(void);
int main(void){ f1(); f2(); const char*b=(const char*)&__ehdr_start; const ElfW(Phdr)*p=(const void*)(b+__ehdr_start.e_phoff);
for(int i=0;i<__ehdr_start.e_phnum;i++) if(p[i].p_type==PT_NOTE) for(const int*n=(const int*)(b+p[i].p_vaddr);(const char*)n<b+p[i].p_vaddr+p[i].p_memsz;n+=3+(n[0]+3)/4+(n[1]+3)/4) if(!strcmp((const char*)(n+3),"app")) printf("%d\n",n[4]); }
X
for s in a b; do gcc -pie -fPIE m.c $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
