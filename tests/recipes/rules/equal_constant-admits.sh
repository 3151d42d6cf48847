#!/bin/bash
# {"verdict": ["ordering"], "why": "debug information names either copy of a constant"}
cat > one.c <<'E'
static const char name[] = "same";
int puts(const char *);
int one(int i) { return puts(name) + i; }
E
cat > two.c <<'E'
static const char name[] = "same";
int puts(const char *);
int two(int i) { return puts(name) - i; }
E
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2 -g -c one.c two.c main.c
gcc  main.o one.o two.o -o a/out
gcc  main.o two.o one.o -o b/out
