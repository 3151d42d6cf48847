#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "two optimised-out pointers exchange their targets, of which the linker discarded one"}
build() {
    cat > x.c <<E
int used = 7, idle = 9;
int main(void) {
    int *p = &$2;
    int *q = &$3;
    return used - 7;
}
E
    gcc -g -O2 -fdata-sections -Wl,--gc-sections x.c -o "$1/out"
    gdb -q -batch -ex 'break main' -ex run -ex 'info locals' "$1/out" 2>&1 | tail -2
}
build a used idle
build b idle used
