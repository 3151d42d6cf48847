#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "An exported array shrinks from 4000 bytes to 40, far beyond the 64 that the manual allows for padding"}

for s in a b; do [ $s = a ] && d='int table[1000]' || d='int table[10]'; echo "__declspec(dllexport) $d; __declspec(dllexport) int f(void){return 1;}" > t.c; clang --target=x86_64-pc-windows-msvc -O1 -c t.c; lld-link /dll /noentry /timestamp:0 t.o /out:x.dll; mv x.dll $s/out; done
