#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "entries change places in a table at the start of .data, which a variable points to"}
# shellcheck source=tests/recipes/refused/named-rows.bash
. "$(dirname "$0")/named-rows.bash"
cat > main.c <<'E'
#include <stdio.h>
struct cmd { char name[12]; int code; };
extern const struct cmd cmds_start[], cmds_end[];
const struct cmd *table = cmds_start;
int main(void) { for (const struct cmd *p = table; p->code; p++) printf("%s ", p->name); }
E
sed 's|^ *\*(.data .data.*|. = ALIGN(16); cmds_start = .; KEEP(*(.cmds)) QUAD(0) QUAD(0) &|' d.ld > t.ld
gcc -O2 -fno-pie -c alpha.c beta.c gamma.c delta.c omega.c sigma.c main.c
gcc -no-pie -Wl,-T,t.ld main.o alpha.o beta.o gamma.o delta.o omega.o sigma.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o alpha.o delta.o omega.o sigma.o beta.o gamma.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
