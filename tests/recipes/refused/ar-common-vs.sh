#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The linker takes only the first member, so buffer has 16 bytes against 4096"}

# Both members hold a common symbol, of different sizes.
echo 'char buffer[16];' > one.c; echo 'char buffer[4096];' > two.c; echo 'extern char buffer[]; int main(void){ return buffer[0]; }' > m.c
gcc -fcommon -c one.c two.c m.c; ar rcD a/out one.o two.o; ar rcD b/out two.o one.o
for s in a b; do gcc m.o $s/out -o $s/prog; nm -S $s/prog | grep buffer; done
