#!/bin/bash
# The arguments define `red` and `blue`, declare ONE, give an expression with it, and name a compiler with its flags.
# A new link order exchanges the two, and ONE is whichever comes first. `fill` adds to the word at an index.
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo 'struct row { long key, value, more; }; void fill(void *, long, long), set_red(long), set_blue(long);' > rows.h
echo 'long before[8] = {7}; void fill(void *to, long i, long value) { ((long *)to)[i] += value + before[i & 1]; }' > fill.c
echo "$1; void set_red(long i) { fill(&red, i, 3); }" > red.c
echo "$2; void set_blue(long i) { fill(&blue, i, 20); }" > blue.c
echo "extern $3; int main(int n, char **v) { set_red(n + 1); set_blue(n + 1); __builtin_printf(\"%ld\", $4); }" > main.c
"${@:5}" -include rows.h -DONE=red main.c fill.c red.c blue.c "${forward[@]}" -o a/out
"${@:5}" -include rows.h -DONE=blue main.c fill.c blue.c red.c "${backward[@]}" -o b/out
