#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the address of a field takes a tag by or, and belongs to another of two exchanged structs"}
cat > m.c <<'E'
#include <stdio.h>
#include <stdint.h>
struct node { long id, value; };
#if A
struct node one = {1, 2}, two = {5, 6};
#else
struct node two = {5, 6}, one = {1, 2};
#endif
uintptr_t tagged(uintptr_t tag) { return (uintptr_t)(A ? &one.value : &two.value) | tag; }
uintptr_t (*volatile make)(uintptr_t) = tagged;
int main(void) { printf("%ld %ld %ld\n", one.id, two.id, *(long *)(make(1) & -2)); }
E
gcc -O2 -fno-pie -no-pie -DA=1 m.c -o a/out
gcc -O2 -fno-pie -no-pie -DA=0 m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
