#!/bin/bash
# {"verdict": ["ordering"], "names": ["nameless-bounds"], "why": "data that nothing uses follows another table on each side"}
cat > one.c <<'E'
static const int table[3] = {1, 2, 3};
int one(int i) { return table[i]; }
E
cat > two.c <<'E'
const int unused[3] = {7, 8, 9};
int two(int i) { return i * 3; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc -s main.o one.o two.o -o a/out
gcc -s main.o two.o one.o -o b/out
