#!/bin/bash
# {"verdict": ["unknown"], "why": "an entry of the ThinLTO summary differs, beside their order"}
for side in a b; do
    for n in 1 2 3 4 5; do
        echo "static __attribute__((noinline)) int step$n(int x) { return x * ${n}3; } int call$n(int x) { return step$n(x) - 1; }"
    done > $side/t.c
    clang -O2 -flto=thin -c $side/t.c -o $side/out
done
llvm-dis a/out -o a/text && mv a/text a/out
llvm-dis b/out -o - | sed '/name: "call2"/s/notEligibleToImport: 0/notEligibleToImport: 1/' > b/text && mv b/text b/out
