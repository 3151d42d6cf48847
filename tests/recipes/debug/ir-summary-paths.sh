#!/bin/bash
# {"verdict": ["metadata"], "why": "the path of the source orders the ThinLTO summary"}
for side in a b; do
    for n in 1 2 3 4 5; do
        echo "static __attribute__((noinline)) int step$n(int x) { return x * ${n}3; } int call$n(int x) { return step$n(x) - 1; }"
    done > $side/t.c
    clang -O2 -flto=thin -c $side/t.c -o $side/out
done
