#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "The first row of a table reads as a wide string, and an index reaches the rows that change places"}
cat > t.c <<'EOF'
int printf(const char *, ...);
#define X {900, 901, 902, 903}
#define Y {700, 701, 702, 703}
static const int rows[3][4] = {{65, 66, 0, 0},
#if SIDE
X, Y};
#define AT_X 1
#else
Y, X};
#define AT_X 2
#endif
__attribute__((noipa)) void show(const int *row, int at) { printf("%d\n", row[at]); }
int main(int count, char **words) { show(rows[0], count * 4); show(rows[AT_X], 0); show(rows[3 - AT_X], 1); }
EOF
gcc -O2 -s -DSIDE=0 t.c -o a/out
gcc -O2 -s -DSIDE=1 t.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
