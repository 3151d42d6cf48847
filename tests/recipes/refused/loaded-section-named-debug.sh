#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a loaded table named .debug_cmds change places"}
SEC=.debug_cmds
for n in one two; do cat > $n.c <<E
const int cmd_$n __attribute__((section("$SEC"), used)) = sizeof "$n" + '${n:0:1}';
E
done
cat > main.c <<'E'
#include <stdio.h>
extern const int cmds_start[], cmds_end[];
int main(void) { for (const int *p = cmds_start; p < cmds_end; p++) printf("%d ", *p); }
E
echo "SECTIONS { $SEC : { cmds_start = .; KEEP(*($SEC)) cmds_end = .; } } INSERT AFTER .rodata;" > t.ld
gcc -O2 -c one.c two.c main.c
cat one.c two.c > a/t.c; cat two.c one.c > b/t.c
for s in a b; do (cd $s && gcc -O2 -c t.c -o out); gcc main.o -Wl,-T,t.ld $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
