#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call by an offset from the GOT names another function, which takes the first one's place"}
echo 'int add(int x) { return x + 3; }' > add.c
echo 'int sub(int x) { return x - 3; }' > sub.c
echo '#include <stdio.h>
int add(int), sub(int); int main(int c, char **v) { printf("%d\n", OP(c)); }' > m.c
f="gcc -O2 -mcmodel=large -fPIE -no-pie"
$f -DOP=add m.c add.c sub.c -o a/out
$f -DOP=sub m.c sub.c add.c -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
