#!/bin/bash
# Two entries of a table that a script gathers change places in an object.
section=$1 prefix=$2
cat > main.c <<'E'
extern const int table_start[], table_end[];
int main(void) { for (const int *h = table_start; h != table_end; h++) __builtin_printf("%d", *h); }
E
echo "SECTIONS { $section : { table_start = .; KEEP(*($section)) table_end = .; } } INSERT AFTER .rodata;" > table.ld
entry() { echo "static const int ${prefix}_$1 __attribute__((used, section(\"$section\"))) = $2;"; }
{ entry uart 1; entry disk 2; } | gcc -O2 -c -x c - -o a/out
{ entry disk 2; entry uart 1; } | gcc -O2 -c -x c - -o b/out
for s in a b; do gcc -T table.ld main.c $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
