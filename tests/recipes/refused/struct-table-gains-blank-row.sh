#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table of structs with a name gains a blank row"}
cat > x.c <<'E'
#include <stdio.h>
struct item { char name[12]; int value; };
static const struct item menu[] = {{"one", 0}, ROW {"two", 0}, {"end", -1}};
__attribute__((noinline, weak)) void show(const struct item *p) { for (; p->value >= 0; p++) printf("[%s]", p->name); }
int main(void) { show(menu); }
E
gcc -O2 -s -DROW= x.c -o a/out
gcc -O2 -s '-DROW={"", 0},' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
