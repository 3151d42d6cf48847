#!/bin/bash
# A program that walks the table .rodata.hooks, and the definition of one of its entries.
cat > main.c <<'E'
extern void (*const hooks_start[])(void), (*const hooks_end[])(void);
int main(void) { for (void (*const *h)(void) = hooks_start; h != hooks_end; h++) (*h)(); }
E
echo 'SECTIONS { .rodata.hooks : { hooks_start = .; KEEP(*(.rodata.hooks)) hooks_end = .; } } INSERT AFTER .rodata;' > hooks.ld
hook() {
    echo "static void init_$1(void) { __builtin_puts(\"$1\"); }
    static void (*const hook_$1)(void) __attribute__((used, section(\".rodata.hooks\"))) = init_$1;"
}
for unit in clock uart disk net; do hook $unit > $unit.c; done
gcc -O2 -fno-pie -c ./*.c
link() { gcc -no-pie -T hooks.ld main.o "$@"; }
