#!/bin/bash
# {"verdict": ["ordering"], "why": "the end of each unit's copy of a static array is the start of a namesake, of another unit on each side"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
for unit in red blue green white; do
    mkdir $unit
    echo "void *keep(void *); static long flag, names[2];
void end_$unit(void) { for (long *at = names + 2; at != names;) at = (long *)keep(at) - 1; }
void start_$unit(void) { keep(&flag); keep(names); }" > $unit/unit.c
    gcc -O1 -fdata-sections -fno-toplevel-reorder -c $unit/unit.c -o $unit.o
done
echo 'long last; void *keep(void *at) { return at; } int main(void) { return 0; }' > main.c
gcc "${forward[@]}" red.o blue.o green.o white.o main.c -o a/out
gcc blue.o white.o red.o "${backward[@]}" green.o main.c -o b/out
