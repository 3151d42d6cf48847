#!/bin/bash
# {"verdict": ["ordering"], "why": "two variables change places near a table that opens its section, and a kept relocation names it"}
echo 'long red[4] = {1}; int get(int), (*const table[])(int) = {get, 0}; int main(int n, char **v) { return table[n](red[n]); }' > first.c
echo 'long blue[4] = {2}; int get(int n) { return blue[n]; }' > second.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units gcc -O2 -Wl,--emit-relocs
