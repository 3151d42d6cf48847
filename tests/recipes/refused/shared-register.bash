#!/bin/bash
# The arguments are the words of a row, those of each array, and the level of optimization.
cat > x.c <<E
typedef struct { int word[$1]; } row;
int before[64] = {1}, P[$2] = {P_}, Q[$2] = {Q_}, after[64] = {1};
row copy; long from = 48;
__attribute__((noinline)) void run(long i, int *counts, int is_row) { if (!counts) counts = P - 48; if (is_row) copy = *(row *)counts; else counts[i]++; }
int main(void) { run(from, 0, from == 0); __builtin_printf("%d %d", red[0], blue[0]); }
E
for n in {1..6}; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.c; done
gcc "$3" -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c y{1..6}.c -o a/out
gcc "$3" -DP=blue -DP_=20 -DQ=red -DQ_=3 y{6..1}.c x.c -o b/out
