#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A unit gains a definition of a struct that it only declared, and another unit has a namesake with other members"}
echo 'struct state { int count; } other; int main(void) { return 0; }' > main.c
build() {
    printf '%s\nstruct state *current;\nint depth;\n' "$2" > x.c
    gcc -g "$3" -gno-record-gcc-switches x.c main.c -o "$1/out"
    gdb -q -batch -ex 'ptype current' "$1/out"
}
build a 'struct state;' -fno-debug-types-section
build b 'struct state { int width, height; };' -fdebug-types-section
