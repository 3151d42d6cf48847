#!/bin/bash
# {"verdict": ["semantic"], "names": ["definitions changed places in t.c"], "avoids": ["linker", "hunt"], "why": "A function that moves in its source file is not the doing of the linker"}
echo 'int main(int n, char **v) { return n; }' > main.c
lines=('int twice(int x) { return x * 2; }' 'int less(int x) { return x - 19; }')
printf '%s\n' "${lines[0]}" "${lines[1]}" > t.c; gcc -g t.c main.c -o a/out
printf '%s\n' "${lines[1]}" "${lines[0]}" > t.c; gcc -g t.c main.c -o b/out
