#!/bin/bash
# {"verdict": ["ordering"], "why": "the number -1 lies in the padding after the thread-local block, whose size varies"}
echo 'static __thread long count; long next(long **to) { *to = &count; return -1; } int main(void) {}' > first.c
echo 'static __thread char line[72] __attribute__((aligned(64))); char *get(void) { return line; }' > second.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units gcc -O2
