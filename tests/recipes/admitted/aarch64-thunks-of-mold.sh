#!/bin/bash
# {"verdict": ["ordering"], "why": "mold's nameless thunks follow the order of the calls"}
echo 'int second(int); int first(int x) { return x > 1 ? second(x - 1) * 5 : 0; }' > first.c
echo 'int first(int); int second(int x) { return x > 2 ? first(x - 2) * 6 : 0; }' > second.c
# shellcheck source=tests/recipes/admitted/many-units.bash
. "$(dirname "$0")/many-units.bash"
many_units clang-19 --target=aarch64-linux-gnu -O2 -fPIC -shared -s -fuse-ld=mold
