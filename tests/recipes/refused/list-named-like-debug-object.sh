#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a loaded list is named __debug_commands, and two of its entries change places"}
h='#define ROW __attribute__((section("__debug_commands"), used)) static const int
extern const int __start___debug_commands[], __stop___debug_commands[];
int main(void) { for (const int *p = __start___debug_commands; p < __stop___debug_commands; p++) __builtin_printf("%d", *p); }'
echo "$h ROW x = 1; ROW y = 2;" > a/m.c
echo "$h ROW y = 2; ROW x = 1;" > b/m.c
for s in a b; do (cd $s && gcc -O2 -c m.c -o out && gcc out -o run); done
[ "$(a/run)" != "$(b/run)" ]
