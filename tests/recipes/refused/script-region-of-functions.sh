#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another function lies between two labels in .text"}
cat > t.c <<'E'
#define IN __attribute__((section(".trusted")))
IN int first(int x) { return x + 1; }
int head(int x) { return x + 5; }
#ifdef A
IN
#endif
int load(int x) { return x + 2; }
#ifndef A
IN
#endif
int save(int x) { return x + 3; }
IN int last(int x) { return x + 4; }
int tail(int x) { return x + 6; }
E
cat > main.c <<'E'
#include <stdio.h>
extern char trusted_start[], trusted_end[]; int load(int), save(int);
__attribute__((noipa)) int is_trusted(void *pc) { return (char *)pc >= trusted_start && (char *)pc < trusted_end; }
int main(void) { printf("load %d save %d", is_trusted(load), is_trusted(save)); }
E
ld --verbose | sed -n '/^======/,/^======/p' | grep -v '^======' | sed 's|^ *\*(.text .stub .*|& . = ALIGN(16); trusted_start = .; *(.trusted) trusted_end = .;|' > t.ld
gcc -O2 -fno-pie -no-pie -Wl,-T,t.ld -DA main.c t.c -o a/out; gcc -O2 -fno-pie -no-pie -Wl,-T,t.ld main.c t.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
