#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of .rodata.hooks change places in an object, where retain gives each a section of its own"}
cat > main.c <<'E'
extern const int hooks_start[], hooks_end[];
int main(void) { for (const int *h = hooks_start; h != hooks_end; h++) __builtin_printf("%d", *h); }
E
echo 'SECTIONS { .rodata.hooks : { hooks_start = .; KEEP(*(.rodata.hooks)) hooks_end = .; } } INSERT AFTER .rodata;' > hooks.ld
hook() { echo "static const int hook_$1 __attribute__((used, retain, section(\".rodata.hooks\"))) = $2;"; }
{ hook uart 1; hook disk 2; } | clang-19 -O2 -c -x c - -o a/out
{ hook disk 2; hook uart 1; } | clang-19 -O2 -c -x c - -o b/out
for s in a b; do gcc -T hooks.ld main.c $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
