#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked library with .sframe, whose relative function starts are compared as bytes (unknown would also be honest)"}
printf 'int one(int i) { return i + 1; }\n' > one.c; printf 'int puts(const char *); int two(int i) { return puts("x") * i; }\n' > two.c
gcc -O2 -fPIC -Wa,--gsframe -c one.c two.c; gcc -shared one.o two.o -o a/out; gcc -shared two.o one.o -o b/out
