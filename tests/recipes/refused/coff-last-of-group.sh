#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant changes in .rdata$zzz, where gcc also keeps its version"}
for side in a:1 b:2; do
    echo "__attribute__((section(\".rdata\$zzz\"))) const int last = ${side#*:};" > last.c
    clang-19 --target=x86_64-windows-msvc -c last.c -o "${side%:*}/out"
done
