#!/bin/bash
# Units that each add a name and a code to `.cmds`, and the default linker script in `d.ld`.
i=0; for n in alpha beta gamma delta omega sigma; do i=$((i+1)); cat > $n.c <<E
struct cmd { char name[12]; int code; };
const struct cmd cmd_$n __attribute__((section(".cmds"), used)) = {"$n", $i};
int run_$n(int x) { return x * $i + $i; }
E
done
ld --verbose | sed -n '/^======/,/^======/p' | grep -v '^======' > d.ld
