#!/bin/bash
# Two members with a weak alias of a static change places. The arguments are a command for their objects.
for n in uart spi; do cat > $n.c <<E
static int state = 1;
extern int status __attribute__((weak, alias("state")));
void ${n}_set(int v) { state = v; }
E
done
cat > main.c <<'E'
#include <stdio.h>
extern int status; void uart_set(int), spi_set(int);
int main(void) { uart_set(10); spi_set(20); printf("%d\n", status); }
E
gcc -O2 -c uart.c spi.c main.c
"$@" ./*.o
ar rcD a/out uart.o spi.o
ar rcD b/out spi.o uart.o
for s in a b; do gcc main.o $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
