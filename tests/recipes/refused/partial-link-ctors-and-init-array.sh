#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a partial link has .ctors and .init_array in another order, which become one list"}
for u in x y; do printf 'int puts(const char*);\n__attribute__((constructor)) static void %s(void){puts("%s");}\n' $u $u > $u.c; done
clang-19 -O1 -fno-use-init-array -c x.c; clang-19 -O1 -c y.c
ld -r x.o y.o -o a/out; ld -r y.o x.o -o b/out
echo 'int main(void){}' > m.c
for s in a b; do gcc m.c $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
