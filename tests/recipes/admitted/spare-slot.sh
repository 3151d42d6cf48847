#!/bin/bash
# {"verdict": ["ordering"], "why": "gold keeps a slot that nothing reads, if the unit that wants it comes before the copy of the variable"}
echo -e '#include <stdio.h>\nvoid warn(void) { fputs("warning", stderr); }' > warn.c
echo -e '#include <stdio.h>\nvoid warn(void); int main(void) { fputs("start", stderr); warn(); }' > main.c
gcc -O2 -fPIC -c warn.c
gcc -O2 -fPIE -c main.c
gcc -fuse-ld=gold main.o warn.o -o a/out
gcc -fuse-ld=gold warn.o main.o -o b/out
