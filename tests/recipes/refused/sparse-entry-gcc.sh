#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the last entry of a sparse table gets another index, and the files are linked in another order"}
cat > t.c <<'E'
const int table[] = {1, 2, [AT] = 77, 78, 79, 80};
int look(int i) { return table[i]; }
E
echo 'const int u[4] = {31, 32, 33, 34}; int three(int i) { return u[i] * 3; }' > u.c
echo "const int p[4] = {101, 102, 103, 104}; int one(int i) { return p[i] + 2; }" > p.c
echo '_Alignas(32) const int q[8] = {201, 202, 203, 204, 205, 206, 207, 208}; int two(int i) { return q[i] + 1; }' > q.c
echo 'int look(int), one(int), two(int); int main(int n, char **v) { __builtin_printf("%d %d %d", look(n + 43), one(n), two(n)); }' > m.c
gcc -O2 -s -DAT=44 m.c q.c t.c u.c p.c -o a/out
gcc -O2 -s -DAT=48 m.c q.c p.c t.c u.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
