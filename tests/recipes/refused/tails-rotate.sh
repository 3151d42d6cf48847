#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "three tables rotate their last entries, in a new link order"}
for unit in one two three four; do
  echo "static const int table[3] = {${#unit}, '${unit:1:1}', LAST}; int $unit(int i) { return table[i]; }" > $unit.c
done
echo 'int one(int), two(int); int main(int n, char **v) { __builtin_printf("%d %d", one(n + 1), two(n + 1)); }' > main.c
build() { for unit in one:$1 two:$2 three:$3 four:8; do gcc -O2 -DLAST="${unit#*:}" -c "${unit%:*}.c"; done; }
build 13 6 7 && gcc -s main.c one.o three.o two.o four.o -o a/out
build 6 7 13 && gcc -s main.c one.o four.o two.o three.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
