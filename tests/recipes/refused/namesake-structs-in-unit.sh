#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "two structs of one name from parameter lists change places in one unit, and gdb picks the other"}
build() {
    cat > x.c <<E
#define A void (*f)(struct s { char c[3]; } *);
#define B void (*g)(struct s { long l; } *);
#define ALL $2
ALL
int main() { return 0; }
E
    gcc -w -g -O0 x.c -o "$1/out"
    gdb -q -batch -ex 'break main' -ex run -ex 'print sizeof(struct s)' "$1/out" 2>&1 | tail -1
}
build a 'A B'
build b 'B A'
