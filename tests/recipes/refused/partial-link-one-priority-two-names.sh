#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "gcc and clang spell one priority in two ways, and a partial link has them in another order"}
for u in x y; do printf 'int puts(const char*);\n__attribute__((constructor(200))) static void %s(void){puts("%s");}\n' $u $u > $u.c; done
gcc -O1 -c x.c; clang-19 -O1 -fno-addrsig -c y.c
ld.lld-19 -r x.o y.o -o a/out; ld.lld-19 -r y.o x.o -o b/out
echo 'int main(void){}' > m.c
for s in a b; do clang-19 -fuse-ld=lld m.c $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
