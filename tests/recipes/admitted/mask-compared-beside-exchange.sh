#!/bin/bash
# {"verdict": ["ordering"], "why": "flags are compared with their mask, which is an address in an array before two that change places"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'char room[256]; int is_set(int flags) { return (flags & 0x500090) == 0x500090 ? room[0]++ : 0; }' > flags.c
echo 'long red[4]; long first(int n) { return red[n]++; }' > red.c
echo 'long blue[4]; long second(int n) { return blue[n]--; }' > blue.c
echo 'int is_set(int); long first(int), second(int); int main(int n, char **v) { return is_set(n) + first(n) + second(n); }' > main.c
link=(gcc -O0 -fno-pie -no-pie '-Wl,-Tbss=0x500000')
"${link[@]}" main.c "${forward[@]}" flags.c red.c blue.c -o a/out
"${link[@]}" main.c flags.c blue.c red.c "${backward[@]}" -o b/out
