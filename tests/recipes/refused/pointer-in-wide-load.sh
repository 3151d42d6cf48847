#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "names": ["another thing on each side"], "why": "the second pointer of a pair that one instruction loads trades places with an unused one"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo 'int plain1(int), ONE(int); int (*const pair[2])(int) = {plain1, ONE};' > pair.c
echo 'int plain2(int), TWO(int); int (*const unused)(int) = TWO;' > unused.c
echo 'int plain2(int); int (*const single)(int) = plain2;' > single.c
echo 'extern int (*const pair[2])(int), (*const single)(int); int (*copy[2])(int);
int main(int n, char **v) { __builtin_memcpy(copy, pair, sizeof pair); __builtin_printf("%d", copy[n](single(n))); }' > main.c
gcc -O2 -s -DONE=plain3 -DTWO=plain4 main.c pair.c single.c unused.c "${forward[@]}" -o a/out
gcc -O2 -s -DONE=plain4 -DTWO=plain3 main.c pair.c single.c unused.c "${backward[@]}" -o b/out
[ "$(a/out)" != "$(b/out)" ]
