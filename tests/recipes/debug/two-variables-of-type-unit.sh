#!/bin/bash
# {"verdict": ["semantic"], "names": ["variable first", "variable second"], "why": "two variables get another type, which gcc names through a stub of its type unit"}
build() {
    printf 'struct A { int i; } one;\nstruct B { float f; } other;\nstruct %s first, second;\n' "$2" > m.c
    gcc -g -fdebug-types-section -shared m.c -o "$1/out"
}
build a A
build b B
