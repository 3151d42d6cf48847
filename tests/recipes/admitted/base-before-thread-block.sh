#!/bin/bash
# {"verdict": ["ordering"], "why": "the base of a thread-local array lies before the block on one side, and in a neighbour on the other"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'static __thread double rows[40]; void put(long i) { rows[i] = 1; }
double last(long i) { while (i > 1 && rows[i - 1] == 0) i--; return rows[i - 1]; }' > rows.c
echo 'static __thread int counts[100]; int *count(int i) { counts[i]++; return counts; }' > counts.c
echo 'double last(long); int main(int n, char **v) { return last(n); }' > main.c
clang-19 -O2 main.c rows.c counts.c "${forward[@]}" -o a/out
clang-19 -O2 main.c counts.c rows.c "${backward[@]}" -o b/out
