#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "an entry moves to a second archive, which cpio does not read"}
mkdir -p t; echo 1 > t/one; echo 2 > t/two; touch -d @0 t/*; cd t || exit
pack() { printf '%s\n' "$@" | cpio --quiet -o -H newc --reproducible; }
pack one two > ../a/out
{ pack one; pack two; } > ../b/out
cpio -t < ../a/out; cpio -t < ../b/out
