#!/bin/bash
# The argument is an expression, whose ONE is the nameless array of zeros that a new link order puts first.
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo 'long before[4]; long count(long i) { return before[i]++; } long at(long *base, long i) { return base[i]; }' > before.c
echo 'long red[16]; void set_red(long i) { red[i] = 3; }' > red.c
echo 'long blue[16]; void set_blue(long i) { blue[i] += 20; }' > blue.c
echo "extern long ONE[16]; void set_red(long), set_blue(long); long at(long *, long);
int main(int n, char **v) { set_red(n); set_blue(n); __builtin_printf(\"%ld\", $1); }" > main.c
gcc -O2 -s -DONE=red main.c before.c red.c blue.c "${forward[@]}" -o a/out
gcc -O2 -s -DONE=blue main.c before.c blue.c red.c "${backward[@]}" -o b/out
