#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members offer a weak alias of a function of their own, and change places"}
for n in uart spi; do cat > $n.c <<E
void ${n}_default(void) {}
void on_event(void) __attribute__((weak, alias("${n}_default")));
int ${n}_is_overridden(void) { void (*volatile f)(void) = on_event; return f != ${n}_default; }
E
done
cat > main.c <<'E'
#include <stdio.h>
int uart_is_overridden(void), spi_is_overridden(void);
int main(void) { printf("%d %d\n", uart_is_overridden(), spi_is_overridden()); }
E
gcc -O2 -ffunction-sections -c uart.c spi.c main.c
ar rcD a/out uart.o spi.o
ar rcD b/out spi.o uart.o
for s in a b; do gcc main.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
