#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A word in a macro changes, and happens to be the name of the directory of the source"}
for s in old new; do
    mkdir $s
    printf 'int old = 10, new = 20;\n#define HALF (%s / 2)\nint main(void) { return 0; }\n' $s > $s/x.c
done
gcc -g3 old/x.c -o a/out
gcc -g3 new/x.c -o b/out
for s in a b; do gdb -q -batch -ex 'list main' -ex 'print HALF' $s/out | tail -1; done
