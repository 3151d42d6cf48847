#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the link order permutes a table that a script keeps in a section of its own, .data.rel.ro.hooks"}
cat > main.c <<'E'
extern void (*const hooks_start[])(void), (*const hooks_end[])(void);
int main(void) { for (void (*const *h)(void) = hooks_start; h != hooks_end; h++) (*h)(); }
E
echo 'SECTIONS { .data.rel.ro.hooks : { hooks_start = .; KEEP(*(.data.rel.ro.hooks)) hooks_end = .; } } INSERT BEFORE .data.rel.ro;' > hooks.ld
for unit in clock uart disk net; do
    echo "static void init_$unit(void) { __builtin_puts(\"$unit\"); }
    static void (*const hook_$unit)(void) __attribute__((used, section(\".data.rel.ro.hooks\"))) = init_$unit;" > $unit.c
done
gcc -O2 -c ./*.c
gcc -T hooks.ld main.o clock.o uart.o disk.o net.o -o a/out
gcc -T hooks.ld main.o clock.o disk.o uart.o net.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
