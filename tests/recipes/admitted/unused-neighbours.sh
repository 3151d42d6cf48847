#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "names": ["nameless-bounds"], "why": "another unused constant follows a table on each side"}
echo 'static const int table[3] = {1, 2, 3}; int one(int i) { return table[i]; }' > one.c
echo 'const char *two(void) { return "a text of some length"; }' > two.c
echo 'const int first = 0x11223344;' > first.c
echo 'const int second = 0x55667788;' > second.c
echo 'int one(int); int main(int n, char **v) { return one(n); }' > main.c
gcc -O2 -c ./*.c
gcc -s main.o one.o first.o two.o second.o -o a/out
gcc -s main.o first.o two.o one.o second.o -o b/out
