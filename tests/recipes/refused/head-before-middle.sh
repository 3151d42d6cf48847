#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows before the middle of a table change places, where a negative index reaches them"}
cat > t.c <<'E'
static const long table[8] = {ONE, TWO, 0x3132333435360708, 0x4142434445460809, 5, 6, 7, 8};
const long *middle(void) { return table + 4; }
E
echo 'static const long p[4] = {101, 102, 103, 104}; long one(int i) { return p[i]; }' > p.c
echo 'static const long q[8] = {201, 202, 203, 204, 205, 206, 207, 208}; long two(int i) { return q[i] + 1; }' > q.c
echo 'const long *middle(void); long one(int), two(int); int main(int n, char **v) { __builtin_printf("%ld %ld %ld", middle()[n - 5], one(n), two(n)); }' > m.c
x=0x1191121314151617,0x1899 y=0x21a1222324252627,0x28a9
sed -i 's/table\[8\]/table[10]/; s/table + 4/table + 6/' t.c; sed -i 's/n - 5/n - 7/' m.c
gcc -O2 -s -DONE=$x -DTWO=$y m.c p.c t.c q.c -o a/out
gcc -O2 -s -DONE=$y -DTWO=$x m.c q.c t.c p.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
