#!/bin/bash
# {"verdict": ["ordering"], "flags": ["--strict"], "why": "kept relocations say whose end a plain pointer is"}
cat > one.c <<'E'
char ring[16] = {1};
char *one(int i) { return ring + 16; }
E
cat > two.c <<'E'
char other[16] = {4};
int two(int i) { return other[i]++; }
E
echo 'char *one(int); int two(int); char first[16] = {7}; int main(int n, char **v) { return one(n)[-1] + two(n); }' > main.c
gcc -O2 -fno-pie -c one.c two.c main.c
gcc -no-pie -Wl,--emit-relocs main.o one.o two.o -o a/out
gcc -no-pie -Wl,--emit-relocs main.o two.o one.o -o b/out
