#!/bin/bash
# Three units own a variable each, and `use` goes over from red to blue, along with a new link order.
# `three_owners ORDER_A ORDER_B OWNER USE COMPILER…`: OWNER defines ONE, and is run with its own number as STEP.
# USE is the body of `use`, and the file `shared.h` has the types. LENGTHS has the three values of SIZE.
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
three_owners() {
    local names=(red blue green) steps=(3 20 7) sizes first second n
    read -ra sizes <<< "${LENGTHS:-16 16 16}"
    echo 'long id(long); void *hide(const void *); long step_red(long), step_blue(long), step_green(long);' >> shared.h
    for n in 0 1 2; do
        sed "s/\bONE\b/${names[n]}/g; s/\bstep\b/step_${names[n]}/; s/STEP/${steps[n]}/g; s/SIZE/${sizes[n]}/g" <<< "$3" > "${names[n]}.c"
    done
    echo "long use(long i) { $4 }" > use.c
    echo 'long use(long); long id(long i) { return i; } void *hide(const void *pointer) { return (void *)pointer; }
long step(long i) { return step_red(i) + 100 * step_blue(i) + 10000 * step_green(i); }
int main(int n, char **v) { for (int i = 0; i < 4; i++) step(i); long got = use(n); __builtin_printf("%ld %ld", got, step(n)); }' > main.c
    read -ra first <<< "$1"
    read -ra second <<< "$2"
    "${@:5}" -include shared.h -DONE=red main.c use.c "${first[@]/%/.c}" "${forward[@]}" -o a/out
    "${@:5}" -include shared.h -DONE=blue main.c use.c "${second[@]/%/.c}" "${backward[@]}" -o b/out
}
