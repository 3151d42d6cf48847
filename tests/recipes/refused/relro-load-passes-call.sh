#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a load from a variable in .data.rel.ro passes the call that unprotects and sets it"}
cat > set.c <<'E'
#include <stdint.h>
#include <sys/mman.h>
extern int limit;
void configure(void) { mprotect((void *)((uintptr_t)&limit & -4096ul), 4096, PROT_READ | PROT_WRITE); limit = 9; }
E
cat > x.c <<'E'
#include <stdio.h>
void configure(void);
int limit __attribute__((section(".data.rel.ro"))) = 1;
int main(void) { int seen; FIRST; SECOND; puts("ready"); printf("%d\n", seen); }
E
gcc -O2 -DFIRST='seen = limit' -DSECOND='configure()' x.c set.c -o a/out
gcc -O2 -DSECOND='seen = limit' -DFIRST='configure()' x.c set.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
