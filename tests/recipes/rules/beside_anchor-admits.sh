#!/bin/bash
# {"verdict": ["ordering"], "names": ["base-outside-object"], "why": "the base of table[i - 4] lies in another object on each side"}
cat > one.c <<'E'
long table[6] = {1, 2, 3, 4, 5, 6};
int one(long i) { return table[i - 4]; }
E
cat > two.c <<'E'
long other[8] = {4, 5, 6};
int two(int i) { return other[i]++; }
E
echo 'int one(long), two(int); long first[12] = {9}; int main(int n, char **v) { return one(n + 4) + two(n) + first[n]; }' > main.c
clang-19 -O2 -fno-pie -c one.c two.c main.c
gcc -no-pie main.o one.o two.o -o a/out
gcc -no-pie main.o two.o one.o -o b/out
