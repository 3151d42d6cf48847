#!/bin/bash
# {"verdict": ["ordering"], "why": "a loop runs to the end of a thread-local array, which ends the block on one side"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'void show(long); static __thread long rows[40]; void put(long i) { rows[i] = 1; }
void show_all(void) { for (long *at = rows; at != rows + 40; at++) show(*at); }' > rows.c
echo 'static __thread int counts[100]; int *count(int i) { counts[i]++; return counts; }' > counts.c
echo 'void show_all(void); void show(long n) {} int main(void) { show_all(); }' > main.c
gcc -O2 main.c rows.c counts.c "${forward[@]}" -o a/out
gcc -O2 main.c counts.c rows.c "${backward[@]}" -o b/out
