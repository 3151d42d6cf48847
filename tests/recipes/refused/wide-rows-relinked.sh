#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "rows of wide strings change places along with their direct uses, and the files are linked in another order"}
cat > rows.c <<'E'
static const int rows[3][4] = {L"on", SECOND, THIRD};
__attribute__((noipa)) void show(const int *row, int at) { __builtin_printf("%d ", row[at]); }
void list(int count) { show(rows[0], count * 4); show(rows[OFF], 0); show(rows[3 - OFF], 1); }
E
echo 'void list(int); void run(int count) { list(count); __builtin_printf("."); }' > run.c
echo 'void run(int); int main(int count, char **words) { run(count); }' > main.c
gcc -O2 -s -DSECOND='L"off"' -DTHIRD='L"all"' -DOFF=1 rows.c run.c main.c -o a/out
gcc -O2 -s -DSECOND='L"all"' -DTHIRD='L"off"' -DOFF=2 run.c rows.c main.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
