#!/bin/bash
# {"verdict": ["ordering"], "why": "variables move with their objects"}
cat > one.c <<'E'
static int count = 3;
int one(int i) { return count += i; }
E
cat > two.c <<'E'
int other[9] = {4, 5, 6};
int two(int i) { return other[i]++; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc  main.o one.o two.o -o a/out
gcc  main.o two.o one.o -o b/out
