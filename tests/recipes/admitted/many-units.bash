#!/bin/bash
# `many_units COMMAND…` links first.c, second.c and four more units in both orders.
many_units() {
    local n
    for n in 1 2 3 4; do echo "int filler$n(int x) { return x * $n + 7; }" > "filler$n.c"; done
    "$@" first.c filler{1,2,3,4}.c second.c -o a/out
    "$@" second.c filler{4,3,2,1}.c first.c -o b/out
}
