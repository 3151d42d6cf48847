#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a table in assembly trade places, and each has a label"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
table() { printf '%s\n' .const '.globl _table, _one, _two' '_table: .long 1' "$@" > x.s; }
echo 'extern const int table[], one, two; void use(const int *, const int *, const int *);
void all(void) { use(table, &one, &two); }' > y.c
table '_one: .long 2' '_two: .long 3'
library a x86_64 1.c 2.c x.s y.c 3.c 4.c
table '_two: .long 3' '_one: .long 2'
library b x86_64 4.c 3.c x.s y.c 2.c 1.c
