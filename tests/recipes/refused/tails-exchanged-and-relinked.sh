#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two tables exchange their last entries, and each gets another neighbour"}
for unit in one two three four; do
    cat > $unit.c <<E
static const int table[3] = {${#unit}, '${unit:1:1}', LAST};
int $unit(int i) { return table[i]; }
E
done
echo 'int printf(const char *, ...), one(int), two(int); int main(int n, char **v) { printf("%d %d", one(n + 1), two(n + 1)); }' > main.c
build() { for unit in one:"$1" two:"$2" three:7 four:8; do gcc -O2 -DLAST="${unit#*:}" -c "${unit%:*}.c"; done; }
build 3 6 && gcc -s main.c one.o three.o two.o four.o -o a/out
build 6 3 && gcc -s main.c one.o four.o two.o three.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
