#!/bin/bash
# {"verdict": ["ordering"], "why": "__bss_start marks a section, whatever lies first in it"}
cat > one.c <<'E'
int zero[3];
int one(int i) { return zero[i]++; }
E
cat > two.c <<'E'
long more[5];
int two(int i) { return more[i]++; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc -fuse-ld=gold -rdynamic main.o one.o two.o -o a/out
gcc -fuse-ld=gold -rdynamic main.o two.o one.o -o b/out
