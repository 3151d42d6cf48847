#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "entries change places in a table that a script gathers within .text"}
i=0; for n in alpha beta gamma; do i=$((i+1)); cat > $n.c <<E
struct cmd { char name[12]; int code; };
const struct cmd cmd_$n __attribute__((section(".cmds"), used)) = {"$n", $i};
E
done
ld --verbose | sed -n '/^======/,/^======/p' | grep -v '^======' > d.ld
cat > main.c <<'E'
#include <stdio.h>
struct cmd { char name[12]; int code; };
extern const struct cmd cmds_start[], cmds_end[];
int main(void) { for (const struct cmd *p = cmds_start; p < cmds_end; p++) printf("%s ", p->name); }
E
sed 's|^ *\*(.text .stub .*|& . = ALIGN(16); cmds_start = .; KEEP(*(.cmds)) cmds_end = .;|' d.ld > t.ld
gcc -O2 -fno-pie -c alpha.c beta.c gamma.c main.c
gcc -no-pie -Wl,-T,t.ld main.o alpha.o beta.o gamma.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o alpha.o gamma.o beta.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
