#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "The first row of a table reads as a string, and an index reaches the rows that change places"}
cat > t.c <<'EOF'
#define X {1, 2, 3, 4, 5, 6, 7, 8}
#define Y {9, 1, 1, 1, 1, 1, 1, 1}
int printf(const char *, ...);
static const char rows[3][8] = {"ab",
#if SIDE
X, Y};
#define AT_X 1
#else
Y, X};
#define AT_X 2
#endif
__attribute__((noipa)) void show(const char *row, int at) { printf("%d\n", row[at]); }
int main(int count, char **words) { show(rows[0], count * 8); show(rows[AT_X], 0); show(rows[3 - AT_X], 1); }
EOF
gcc -O2 -s -DSIDE=0 t.c -o a/out
gcc -O2 -s -DSIDE=1 t.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
