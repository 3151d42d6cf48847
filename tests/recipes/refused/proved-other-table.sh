#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function whose arms were also exchanged passes another nameless table, which begins alike up to where other code points into both"}
cat > x.c <<'E'
const int red[4] = {1, 2, 3, 4}, blue[4] = {1, 2, 50, 60};
int sum(const int *p, int n) { int t = 0; while (n--) t += *p++; return t; }
#if A
int pick(int x) { if (x) return sum(red, 4); else return x; }
#else
int pick(int x) { if (!x) return x; else return sum(blue, 4); }
#endif
int main(void) { __builtin_printf("%d %d %d %d %d", pick(1), sum(red, 4), sum(blue, 4), sum(red + 2, 2), sum(blue + 2, 2)); }
E
gcc -O0 -s -DA=1 x.c -o a/out
gcc -O0 -s -DA=0 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
