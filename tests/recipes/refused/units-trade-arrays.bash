#!/bin/bash
# Two units with an array each, which a new link order exchanges, while the function `use` goes over to the other array.
# The arguments are the arrays' storage and type, the body of `use` with ONE for its array, and a compiler with its flags.
# With BEFORE, a unit of that source comes first. With `-shared`, `run SIDE` runs the library.
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
type=${1##* }
for unit in red:3 blue:20; do
    name=${unit%:*} value=${unit#*:}
    echo "$1 ${name}[16] = {$value, $value, $value, $value}; void set_$name(long i) { ${name}[i] += $value; }
#ifdef IN_$name
long at($type *, long), id(long); long use(long i) { ${2//ONE/$name} }
#endif" > "$name.c"
done
echo "${BEFORE:-} long at($type *base, long i) { return base[i]; } long id(long i) { return i; }" > before.c
echo 'long use(long); int main(int n, char **v) { __builtin_printf("%ld", use(n)); }' > main.c
"${@:3}" -DIN_red main.c before.c red.c blue.c "${forward[@]}" -o a/out
"${@:3}" -DIN_blue main.c before.c blue.c red.c "${backward[@]}" -o b/out
run() { gcc "$1/out" -o main && ./main; }
