#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "Position-independent i386 code reaches data by offsets, which a move changes in every user"}
for name in one two three; do
    echo "int *get_$name(void) { static int ${name}[4] = {${#name}}; return $name; }" > $name.c
done
link() { clang --target=i386-linux-gnu -O2 -fPIC -shared -nostdlib -fuse-ld=lld "$@"; }
link one.c two.c three.c -o a/out
link three.c two.c one.c -o b/out
