#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries, each in a section of its own that a linker script gathers, change places in an object"}
cat > cmds.ld <<'END'
SECTIONS { .cmds : { cmds_start = .; KEEP(*(.cmds.*)) cmds_end = .; } } INSERT AFTER .data;
END
cat > main.c <<'END'
#include <stdio.h>
extern const char *cmds_start[], *cmds_end[];
int main(void) { for (const char **c = cmds_start; c != cmds_end; c++) puts(*c); }
END
macro='#define COMMAND(n) const char *cmd_##n __attribute__((section(".cmds." #n))) = #n;'
printf '%s\n' "$macro" 'COMMAND(help) COMMAND(quit)' > a/c.c
printf '%s\n' "$macro" 'COMMAND(quit) COMMAND(help)' > b/c.c
for s in a b; do
  (cd $s && gcc -O2 -c c.c -o out)
  gcc -T cmds.ld main.c $s/out -o $s/run
done
[ "$(a/run)" != "$(b/run)" ]
