#!/bin/bash
# {"verdict": ["ordering"], "why": "code finds the dynamic section, which moves"}
cat > one.c <<'E'
extern long _DYNAMIC[] __attribute__((visibility("hidden")));
int one(int i) { return _DYNAMIC[i]; }
E
cat > two.c <<'E'
int other[9] = {4, 5, 6};
int two(int i) { return other[i]++; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc  main.o one.o two.o -o a/out
gcc  main.o two.o one.o -o b/out
