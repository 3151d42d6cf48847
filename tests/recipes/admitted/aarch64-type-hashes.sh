#!/bin/bash
# {"verdict": ["ordering"], "why": "the hashes that -fsanitize=function puts before functions read as branches in a stripped file"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
for n in {1..40}; do echo "struct s$n; int f$n(struct s$n *p, int i) { return i * $n + !p; }"; done > x.c
shuffle clang-19 --target=aarch64-linux-gnu -O1 -fsanitize=function -fsanitize-trap=all -fPIC -shared -s x.c
