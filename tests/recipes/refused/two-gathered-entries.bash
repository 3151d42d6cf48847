#!/bin/bash
# Two entries that a script gathers change places. The arguments are `archive` or `object`, the script's pattern, and two sections.
echo "const int one __attribute__((section(\"$3\"), used)) = 1;" > one.c
echo "const int two __attribute__((section(\"$4\"), used)) = 2;" > two.c
echo 'extern const int first[], last[]; int main(void) { for (const int *p = first; p < last; p++) __builtin_printf("%d", *p); }' > main.c
echo "SECTIONS { .table : { first = .; KEEP(*($2)) last = .; } } INSERT AFTER .rodata;" > t.ld
gcc -O2 -c one.c two.c main.c
if [ "$1" = archive ]; then
    ar rcD a/out one.o two.o
    ar rcD b/out two.o one.o
else
    cat one.c two.c | gcc -O2 -xc -c - -o a/out
    cat two.c one.c | gcc -O2 -xc -c - -o b/out
fi
for s in a b; do gcc main.o -Wl,-T,t.ld,--whole-archive $s/out -Wl,--no-whole-archive -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
