#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "GNU ld gives the C library's undefined thread-local variables offsets that follow the layout"}
echo 'const char tail[] __attribute__((aligned(4096))) = "t"; const char *last(void) { return tail; }' > x.c
echo 'const char head[3000] = "h"; const char *first(void) { return head; }' > y.c
printf '#include <locale.h>\nint main(void) { return !setlocale(LC_ALL, "C"); }\n' > main.c
gcc -O2 -static main.c x.c y.c -o a/out
gcc -O2 -static main.c y.c x.c -o b/out
[ "$(readelf -lW a/out | grep TLS)" != "$(readelf -lW b/out | grep TLS)" ]
