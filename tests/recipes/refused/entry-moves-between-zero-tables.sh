#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the only entry of a nameless table moves to the end of another, with a new link order"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo 'static const int table[] = {0, 0, 0, RED}; static volatile int skip; long red(int i) { return table[i + skip]; }' > red.c
echo 'static const int table[] = {5, 6, 7, BLUE}; static volatile int skip; long blue(int i) { return 3 * table[i + skip]; }' > blue.c
echo 'long red(int), blue(int); int main(void) { __builtin_printf("%ld %ld", red(3), blue(3)); }' > main.c
gcc -O2 -s -DRED=16 -DBLUE=0 main.c red.c blue.c "${forward[@]}" -o a/out
gcc -O2 -s -DRED=0 -DBLUE=16 main.c blue.c red.c "${backward[@]}" -o b/out
[ "$(a/out)" != "$(b/out)" ]
