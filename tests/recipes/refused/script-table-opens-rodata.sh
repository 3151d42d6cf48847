#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "entries change places in a table at the start of .rodata, which ends in a blank row"}
# shellcheck source=tests/recipes/refused/named-rows.bash
. "$(dirname "$0")/named-rows.bash"
cat > main.c <<'E'
#include <stdio.h>
struct cmd { char name[12]; int code; };
extern const struct cmd cmds_start[], cmds_end[];
__attribute__((noipa)) void list(const struct cmd *p) { for (; p->code; p++) printf("%s ", p->name); }
int main(void) { list(cmds_start); }
E
sed 's|{ \*(.rodata .rodata|{ . = ALIGN(16); cmds_start = .; KEEP(*(.cmds)) QUAD(0) QUAD(0) *(.rodata .rodata|' d.ld > t.ld
gcc -O2 -fno-pie -c alpha.c beta.c gamma.c delta.c omega.c sigma.c main.c
gcc -no-pie -Wl,-T,t.ld main.o alpha.o beta.o gamma.o delta.o omega.o sigma.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o alpha.o delta.o omega.o sigma.o beta.o gamma.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
