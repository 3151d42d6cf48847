#!/bin/bash
# {"verdict": ["unknown"], "program": "same", "why": "two typedefs trade headers, which only the order of the files shows that a missing .dwo numbers"}
build() (
    cd "$1" || exit
    echo 'typedef int first;' > "$2.h"
    echo 'typedef long second;' > "$3.h"
    printf '#include "x.h"\n#include "y.h"\nfirst f; second s;\nint main(void) { return f + s; }\n' > m.c
    clang-19 -g -gsplit-dwarf -fdebug-compilation-dir=. -c m.c && clang-19 m.o -o out
    gdb -q -batch -ex 'info types ^first$' out > shown
    rm m.dwo
)
build a x y
build b y x
[ "$(cat a/shown)" != "$(cat b/shown)" ]
