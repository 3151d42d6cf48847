#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows change places in a table that opens .rodata and ends in one word of zeros"}
i=0; for n in one two three alpha beta gamma delta omega; do i=$((i+1)); cat > $n.c <<E
#include <stdio.h>
struct cmd { int (*run)(void); long code; };
static int run_$n(void) { return printf("$n %d; ", $i); }
const struct cmd cmd_$n __attribute__((section(".cmds"), used)) = {run_$n, $i};
E
done
ld --verbose | sed -n '/^======/,/^======/p' | grep -v '^======' > d.ld
cat > main.c <<'E'
struct cmd { int (*run)(void); long code; };
extern const struct cmd cmds_start[];
__attribute__((noipa)) void run_all(const struct cmd *p) { for (; p->run; p++) p->run(); }
int main(void) { run_all(cmds_start); }
E
sed 's|\*(.rodata .rodata.\* |cmds_start = .; KEEP(*(.cmds)) QUAD(0) &|' d.ld > t.ld
gcc -O2 -fno-pie -c ./*.c
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o beta.o gamma.o delta.o omega.o -o a/out
gcc -no-pie -Wl,-T,t.ld main.o one.o two.o three.o alpha.o omega.o delta.o gamma.o beta.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
