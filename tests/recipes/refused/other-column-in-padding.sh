#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another column of rows[i - 1] is read, and after a new link order both bases lie in the padding before the rows"}
cat > rows.c <<'E'
static const struct { int key, low, high; } rows[3] = {{83, 28, 48}, {47, 52, 38}, {98, 82, 32}};
const void *all(void) { return rows; }
long column(long row) { return rows[row - 1].COLUMN; }
E
echo 'const long steps[3] = {1, 2, 3}; long step(int i) { return steps[i]; }' > steps.c
echo 'const long marks[2] = {4, 5}; long mark(int i) { return marks[i]; }' > marks.c
echo 'const int unit = 7; int units(void) { return 1; }' > unit.c
echo 'long column(long); int main(void) { return column(1); }' > main.c
cc="clang-19 -O2 -fno-pie -no-pie"
$cc -DCOLUMN=high main.c marks.c unit.c steps.c rows.c -o a/out
$cc -DCOLUMN=key main.c steps.c marks.c unit.c rows.c -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
