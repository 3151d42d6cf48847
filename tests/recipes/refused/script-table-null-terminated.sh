#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries change places in a table within .rodata that has a label at its start and a zero at its end"}
cat > t.ld <<'E'
SECTIONS { .rodata : { *(.rodata .rodata.*) . = ALIGN(4); hooks = .; KEEP(*(.hooks)) LONG(0) } } INSERT AFTER .text;
E
cat > main.c <<'E'
extern const int hooks[];
int main(void) { for (const int *h = hooks; *h; h++) __builtin_printf("%d", *h); }
E
macro='#define HOOK(s, n, v) const int hook_##n __attribute__((section("." #s))) = v;'
printf '%s\n' "$macro" 'HOOK(hooks, clock, 7) HOOK(hooks, uart, 1) HOOK(hooks, disk, 2) HOOK(hooks, net, 9)' > a/c.c
printf '%s\n' "$macro" 'HOOK(hooks, clock, 7) HOOK(hooks, disk, 2) HOOK(hooks, uart, 1) HOOK(hooks, net, 9)' > b/c.c
for s in a b; do (cd $s && gcc -O2 -T ../t.ld ../main.c c.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
