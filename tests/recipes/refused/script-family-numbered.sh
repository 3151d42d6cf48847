#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the sections .initcall1 and .initcall2, which a script gathers, change places"}
P=.initcall
for n in 1 2; do echo "const int e$n __attribute__((section(\"$P$n\"), used)) = $n;" > e$n.c; done
cat > main.c <<'E'
#include <stdio.h>
extern const int tbl_start[], tbl_end[];
int main(void) { for (const int *p = tbl_start; p < tbl_end; p++) printf("%d ", *p); }
E
echo "SECTIONS { .tbl : { tbl_start = .; KEEP(*($P*)) tbl_end = .; } } INSERT AFTER .rodata;" > t.ld
gcc -O2 -c e1.c e2.c main.c
cat e1.c e2.c > a/t.c; cat e2.c e1.c > b/t.c
for s in a b; do (cd $s && gcc -O2 -c t.c -o out); gcc main.o -Wl,-T,t.ld $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
