#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "a string constant begins with the name of its header's directory, and changes with it"}
echo '#include "api.h"
int main(void) { return 0; }' > x.c
build() {
    mkdir "$2"
    echo "#define ENDPOINT \"$2/users\"" > "$2/api.h"
    gcc -g3 -I"$2" -fdebug-prefix-map="$PWD"=. x.c -o "$1/out"
    gdb -q -batch -ex 'list main' -ex 'print ENDPOINT' "$1/out" | tail -1
}
build a v1
build b v2
