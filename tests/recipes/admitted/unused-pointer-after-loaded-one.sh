#!/bin/bash
# {"verdict": ["ordering"], "why": "two pointers that are only loaded have each other's unused pointer after them"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
for n in {1..4}; do echo "int plain$n(int); int (*const pointer$n)(int) = plain$n;" > "pointer$n.c"; done
echo 'extern int (*const pointer1)(int), (*const pointer2)(int); int main(int n, char **v) { return pointer1(pointer2(n)); }' > main.c
gcc -O2 -s main.c pointer{1,3,2,4}.c "${forward[@]}" -o a/out
gcc -O2 -s main.c pointer{2,3,1,4}.c "${backward[@]}" -o b/out
