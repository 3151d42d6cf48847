#!/bin/bash
# {"verdict": ["ordering", "unknown"], "why": "a node is compared with an address before a variable, which is no change of the code"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'struct node { long key[6], value; }; long none = 1; int is_none(struct node *it) { return it == (struct node *)(&none - 6); }' > none.c
echo 'long wide[12] = {2}; long get(int i) { return wide[i]; }' > wide.c
echo 'long narrow[9] = {3}; long put(int i) { return narrow[i]++; } int main(void) { return 0; }' > narrow.c
gcc -O2 wide.c none.c narrow.c "${forward[@]}" -o a/out
gcc -O2 narrow.c none.c wide.c "${backward[@]}" -o b/out
