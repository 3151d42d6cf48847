#!/bin/bash
# {"verdict": ["ordering"], "names": ["word-is-number"], "why": "a mask has the value of an address in data"}
cat > one.c <<'E'
int own[9] = {1};
int one(int i) { i += own[i]; return i & 0x404021; }
E
cat > two.c <<'E'
int other[9] = {4, 5, 6};
int two(int i) { return other[i]++; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2 -fno-pie -c one.c two.c main.c
gcc -no-pie main.o one.o two.o -o a/out
gcc -no-pie main.o two.o one.o -o b/out
