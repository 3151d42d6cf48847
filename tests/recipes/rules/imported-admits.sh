#!/bin/bash
# {"verdict": ["ordering"], "why": "stubs are in another order"}
cat > one.c <<'E'
int puts(const char *);
int one(int i) { return puts("one") + i; }
E
cat > two.c <<'E'
int rand(void);
int two(int i) { return rand() + i; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2  -c one.c two.c main.c
gcc -fuse-ld=gold main.o one.o two.o -o a/out
gcc -fuse-ld=gold main.o two.o one.o -o b/out
