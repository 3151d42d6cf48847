#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a link order permutes a table that a script gathers within .rodata, between hidden labels"}
for n in 1 2 3 4; do
  echo "const int hook$n __attribute__((section(\".hooks\"))) = $n;" > $n.c
done
cat > main.c <<'END'
#include <stdio.h>
extern const int hooks_start[], hooks_end[];
int main(void) { for (const int *p = hooks_start; p < hooks_end; p++) printf("%d\n", *p); }
END
ld --verbose | sed -n '/^====/,/^====/{/^====/!p}' |
  sed 's/\*(.rodata .rodata.\* .gnu.linkonce.r.\*)/& . = ALIGN(4); PROVIDE_HIDDEN(hooks_start = .); KEEP(*(.hooks)) PROVIDE_HIDDEN(hooks_end = .);/' > x.ld
gcc -O2 -fno-pie -c main.c 1.c 2.c 3.c 4.c
gcc -no-pie -T x.ld main.o 1.o 2.o 3.o 4.o -o a/out
gcc -no-pie -T x.ld main.o 1.o 3.o 2.o 4.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
