#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "A linker script gathers sections with two names into one table"}
for n in x y; do
  echo "__attribute__((used, section(\".cmd.$n\"))) static const char entry = '$n';" > $n.c
done
echo 'SECTIONS { .cmd : { first = .; KEEP(*(.cmd.*)) } } INSERT AFTER .rodata;' > t.ld
printf '#include <stdio.h>\nextern const char first[]; int main(void) { putchar(first[0]); }\n' > m.c
gcc -O2 -c x.c y.c
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c -Wl,-T,t.ld,--whole-archive $s/out -Wl,--no-whole-archive -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
