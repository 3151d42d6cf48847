#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "members with the sections cmd_1 and cmd_2, which a script gathers, change places"}
P=cmd_
for n in 1 2; do echo "const int e$n __attribute__((section(\"$P$n\"), used)) = $n;" > e$n.c; done
cat > main.c <<'E'
#include <stdio.h>
extern const int tbl_start[], tbl_end[];
int main(void) { for (const int *p = tbl_start; p < tbl_end; p++) printf("%d ", *p); }
E
echo "SECTIONS { .tbl : { tbl_start = .; KEEP(*($P*)) tbl_end = .; } } INSERT AFTER .rodata;" > t.ld
gcc -O2 -c e1.c e2.c main.c
ar rcD a/out e1.o e2.o; ar rcD b/out e2.o e1.o
for s in a b; do gcc main.o -Wl,-T,t.ld,--whole-archive $s/out -Wl,--no-whole-archive -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
