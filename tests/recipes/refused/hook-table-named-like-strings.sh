#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of .rodata.streams change places in an object, a name that begins like .rodata.str1.1"}
cat > main.c <<'E'
extern const int table_start[], table_end[];
int main(void) { for (const int *h = table_start; h != table_end; h++) __builtin_printf("%d", *h); }
E
echo 'SECTIONS { .rodata.streams : { table_start = .; KEEP(*(.rodata.streams)) table_end = .; } } INSERT AFTER .rodata;' > table.ld
entry() { echo "static const int entry_$1 __attribute__((used, section(\".rodata.streams\"))) = $2;"; }
{ entry uart 1; entry disk 2; } | gcc -O2 -c -x c - -o a/out
{ entry disk 2; entry uart 1; } | gcc -O2 -c -x c - -o b/out
for s in a b; do gcc -T table.ld main.c $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
