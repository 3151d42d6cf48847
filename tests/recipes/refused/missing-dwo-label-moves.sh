#!/bin/bash
# {"verdict": ["unknown"], "program": "same", "why": "a label moves, which only the address table shows that a missing .dwo indexes"}
build() (
    cd "$1" || exit
    printf 'volatile int v;\nint main(void) { v = 0;\n%s\nreturn 0; }\n' "$2" > m.c
    clang-19 -O1 -g -gsplit-dwarf -fdebug-compilation-dir=. -c m.c && clang-19 m.o -o out
    gdb -q -batch -ex 'break main:here' out > shown
    rm m.dwo
)
build a 'here: v = 1;       v = 2;'
build b '      v = 1; here: v = 2;'
[ "$(cat a/shown)" != "$(cat b/shown)" ]
