#!/bin/bash
# {"verdict": ["ordering"], "why": "a linker puts merged strings of one length in the order of their first use, where no table could lie"}
use() { echo "int puts(const char *); int $1(void) { return puts(\"$2\") + puts(\"$3\") + puts(\"$4\") + ${#1}; }" > "$1.c"; }
use one minimum maximum average
use three minimum average maximum
echo 'const char *name(void) { return "odd length"; }' > name.c
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -s main.c one.c three.c name.c -o a/out
gcc -O2 -s main.c name.c three.c one.c -o b/out
