#!/bin/bash
# The arguments are a compiler and the body of main, whose ONE is the thread-local array that is linked first.
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo '__thread long red[8] = {3}; void set_red(long i) { red[i] = 1; }' > red.c
echo '__thread long blue[8] = {20}; void set_blue(long i) { blue[i] += 2; }' > blue.c
echo "extern __thread long ONE[8]; int main(int n, char **v) { $2 }" > main.c
"$1" -O2 -ftls-model=local-exec -DONE=red main.c red.c blue.c "${forward[@]}" -o a/out
"$1" -O2 -ftls-model=local-exec -DONE=blue main.c blue.c red.c "${backward[@]}" -o b/out
