#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members that add to a loaded table named .debug_cmds change places"}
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
ar rcD a/out one.o two.o; ar rcD b/out two.o one.o
for s in a b; do gcc main.o -Wl,-T,t.ld,--whole-archive $s/out -Wl,--no-whole-archive -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
