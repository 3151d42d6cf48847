#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "lld leads the import of a discarded list to the first unit, whose macros gdb then shows"}
printf '#define LIMIT 1\nint x(void) { return LIMIT; }\n' > x.c
printf '#define LIMIT 2\nint y(void) { return LIMIT; }\n' > y.c
printf 'int w(void) { return 7; }\n' > w.c
printf 'int x(void), y(void), w(void);\nint main(void) {\n return x() + y() + w() == 0; }\n' > main.c
gcc -g3 -ffreestanding -O1 -c x.c; gcc -g3 -ffreestanding -Os -c y.c; gcc -g3 -c w.c main.c
gcc -B/usr/lib/llvm-19/bin -fuse-ld=lld x.o y.o w.o main.o -o a/out
gcc -B/usr/lib/llvm-19/bin -fuse-ld=lld y.o x.o w.o main.o -o b/out
show() { gdb -q -batch -ex 'break main' -ex run -ex 'print LIMIT' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
