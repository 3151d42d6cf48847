#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another static function, which passes another table of strings with the same first row"}
cat > x.c <<'E'
#include <stdio.h>
#define N __attribute__((noinline))
const char big[2][8] = {"size", "big"}, low[2][8] = {"size", "low"};
N void show(const char (*row)[8]) { printf("%s=%s\n", row[0], row[1]); }
N static void first(void) { show(big); }
N void one(void) { puts(big[1]); puts("1"); }
N void two(void) { puts(low[1]); putchar('2'); }
N void three(int c) { printf("%d!\n", c); }
N static void last(void) { show(low); }
int main(int c, char **v) { one(); two(); three(c); CALL(); }
E
gcc -O1 -s -fno-pie -no-pie -DCALL=first x.c -o a/out
gcc -O1 -s -fno-pie -no-pie -DCALL=last x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
