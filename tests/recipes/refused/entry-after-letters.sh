#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a table begins with letters, its last entries get other indices, and the files are linked in another order"}
cat > t.c <<'E'
const char table[] = {'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', [AT] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
int look(int i) { return table[i]; }
E
echo 'const int u[4] = {31, 32, 33, 34}; int three(int i) { return u[i] * 3; }' > u.c
echo 'const int p[4] = {101, 102, 103, 104}; int one(int i) { return p[i] + 2; }' > p.c
echo '_Alignas(32) const int q[8] = {201, 202, 203, 204, 205, 206, 207, 208}; int two(int i) { return q[i] + 1; }' > q.c
echo 'int look(int); int main(int n, char **v) { __builtin_printf("%d", look(n + 47)); }' > m.c
clang-19 -O2 -s -DAT=48 m.c q.c t.c u.c p.c -o a/out
clang-19 -O2 -s -DAT=64 m.c q.c p.c t.c u.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
