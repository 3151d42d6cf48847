#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two pointers to imported variables change places"}
echo 'int low = 1, high = 2;' > limits.c
x86_64-w64-mingw32-gcc -shared limits.c -o limits.dll
echo 'extern int low, high; __declspec(dllexport) int *bounds[] = { ORDER };' > t.c
build() { x86_64-w64-mingw32-gcc -O2 -shared -s -Wl,--no-insert-timestamp -DORDER="$2" t.c limits.dll -o out.dll && mv out.dll "$1/out"; }
build a '&low, &high'
build b '&high, &low'
