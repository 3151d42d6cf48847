#!/bin/bash
# {"verdict": ["ordering"], "why": "an access from another unit is relaxed to a mov of the offset that the block itself has"}
echo '__thread int count = 1; int main(void) { return count; }' > first.c
echo 'static __thread int own = 2; int next(void) { return own++; }' > second.c
echo 'extern __thread int count; int get(void) { return count; }' > user.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units gcc -O2 user.c
