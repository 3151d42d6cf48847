#!/bin/bash
# Units that each add a function and a code to `.cmds`, and the default linker script in `d.ld`.
i=0; for n in one two three alpha beta gamma delta omega; do i=$((i+1)); cat > $n.c <<E
#include <stdio.h>
struct cmd { int (*run)(void); long code; };
static int run_$n(void) { return printf("$n %d; ", $i); }
struct cmd cmd_$n __attribute__((section(".cmds"), used)) = {run_$n, $i};
E
done
ld --verbose | sed -n '/^======/,/^======/p' | grep -v '^======' > d.ld
