#!/bin/bash
# `programs NAME` builds two programs that both have a local variable of that name.
programs() {
    echo 'struct shared { int first, second; long third; };' > h.h
    for program in one two; do
        printf '#include "h.h"\nstruct shared g;\nint main(void) { int %s = 3; return %s + g.first; }\n' "$1" "$1" > $program.c
        gcc -g -fdebug-prefix-map="$PWD"=. $program.c -o $program
    done
}
