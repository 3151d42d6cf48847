#!/bin/bash
# {"verdict": ["ordering"], "why": "the end of the destructors is the start of another table on each side, and the two begin alike"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'int plain1(int), plain2(int); int (*const longer[])(int) = {plain1, plain2, plain2};' > longer.c
echo 'int plain1(int); int (*const shorter)(int) = plain1;' > shorter.c
echo 'int plain3(int); int (*const used)(int) = plain3;' > used.c
echo 'extern void (*__fini_array_start[])(void), (*__fini_array_end[])(void); extern int (*const used)(int);
int main(void) { return used(__fini_array_end - __fini_array_start); }' > main.c
gcc -O2 -s main.c longer.c shorter.c used.c "${forward[@]}" -o a/out
gcc -O2 -s main.c shorter.c used.c longer.c "${backward[@]}" -o b/out
