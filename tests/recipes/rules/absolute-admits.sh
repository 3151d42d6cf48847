#!/bin/bash
# {"verdict": ["ordering"], "why": "an undefined weak function lies at 0 wherever its caller moves"}
cat > one.c <<'E'
void hook(void) __attribute__((weak));
int one(int i) { if (hook) hook(); return i; }
E
cat > two.c <<'E'
int other[9] = {4, 5, 6};
int two(int i) { return other[i]++; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2 -fno-pie -c one.c two.c main.c
gcc -static main.o one.o two.o -o a/out
gcc -static main.o two.o one.o -o b/out
