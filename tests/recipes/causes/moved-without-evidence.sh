#!/bin/bash
# {"verdict": ["ordering"], "names": ["do not show which tool"], "avoids": ["linked in another order"], "why": "Without debug information, nothing says who moved a function"}
echo 'int main(int n, char **v) { return n; }' > main.c
lines=('int twice(int x) { return x * 2; }' 'int less(int x) { return x - 19; }')
printf '%s\n' "${lines[0]}" "${lines[1]}" > t.c; gcc t.c main.c -o a/out
printf '%s\n' "${lines[1]}" "${lines[0]}" > t.c; gcc t.c main.c -o b/out
