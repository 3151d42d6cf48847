#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "a relaxed mov has the block's offset on both sides, where another variable comes first"}
echo '__thread int red = 1; int one(void) { return red; }' > first.c
echo '__thread int blue = 2; int two(void) { return blue; }' > second.c
printf '%s\n' '#ifndef USE' '#define USE red' '#endif' 'extern __thread int USE; int main(void) { __builtin_printf("%d", USE); }' > user.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/../admitted/many-units.bash"
many_units gcc -O2 user.c
gcc -O2 -DUSE=blue user.c second.c filler{4,3,2,1}.c first.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
