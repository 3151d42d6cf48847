#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "clang hoists the enums of two blocks into the function, they change places, and gdb picks the other"}
build() {
    cat > x.c <<E
#define ADD(n) { enum { SIZE = n }; total += SIZE; }
#define ALL $2
int main(void) {
    int total = 0;
    ALL
    return total;
}
E
    clang-19 -g -O1 x.c -o "$1/out"
    gdb -q -batch -ex 'break main' -ex run -ex 'print (int)SIZE' "$1/out" 2>&1 | tail -1
}
build a 'ADD(1) ADD(2)'
build b 'ADD(2) ADD(1)'
