#!/bin/bash
# {"verdict": ["ordering"], "why": "two integers trade places after a table of longer entries, which is indexed"}
for name in red blue; do echo "int $name = ${#name}; int get_$name(void) { return $name + ${#name}; }" > $name.c; done
echo 'long table[8] = {1}; int main(int n, char **v) { return table[n] > 1; }' > m.c
gcc -O2 m.c red.c blue.c -o a/out
gcc -O2 m.c blue.c red.c -o b/out
