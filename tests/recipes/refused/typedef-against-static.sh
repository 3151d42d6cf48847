#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "clang hoists a typedef and a static variable of one name, they change places, and gdb picks the other"}
build() {
    cat > x.c <<E
#define ONE { typedef long T; static T t __attribute__((used)); }
#define TWO { static char T[3] __attribute__((used)); }
#define ALL $2
int main() {
    ALL
    return 0;
}
E
    clang-19 -g -O0 x.c -o "$1/out"
    gdb -q -batch -ex 'break main' -ex run -ex 'print sizeof(T)' "$1/out" 2>&1 | tail -1
}
build a 'ONE TWO'
build b 'TWO ONE'
