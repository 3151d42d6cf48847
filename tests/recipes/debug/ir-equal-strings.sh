#!/bin/bash
# {"verdict": ["ordering"], "why": "two equal private strings exchange their numbers"}
for name in open shut; do
    echo "void say(const char *); void $name(void) { say(\"busy\"); }" > $name.c
    clang -O1 -S -emit-llvm $name.c
done
llvm-link -S open.ll shut.ll -o a/out
llvm-link -S shut.ll open.ll -o b/out
