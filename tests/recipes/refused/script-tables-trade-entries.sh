#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables between labels in .rodata trade one entry each"}
cat > t.ld <<'E'
SECTIONS { .rodata : { *(.rodata .rodata.*) . = ALIGN(4);
  early_start = .; KEEP(*(.early)) early_end = .;
  late_start = .; KEEP(*(.late)) late_end = .; } } INSERT AFTER .text;
E
cat > main.c <<'E'
extern const int early_start[], early_end[], late_start[], late_end[];
int main(void) {
  for (const int *h = early_start; h != early_end; h++) __builtin_printf("early %d\n", *h);
  for (const int *h = late_start; h != late_end; h++) __builtin_printf("late %d\n", *h);
}
E
macro='#define HOOK(s, n, v) const int hook_##n __attribute__((section("." #s))) = v;'
printf '%s\n' "$macro" 'HOOK(early, clock, 7) HOOK(late, log, 8) HOOK(early, uart, 1) HOOK(late, disk, 2) HOOK(early, irq, 5) HOOK(late, net, 9)' > a/c.c
printf '%s\n' "$macro" 'HOOK(early, clock, 7) HOOK(late, log, 8) HOOK(late, uart, 1) HOOK(early, disk, 2) HOOK(early, irq, 5) HOOK(late, net, 9)' > b/c.c
for s in a b; do (cd $s && gcc -O2 -T ../t.ld ../main.c c.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
