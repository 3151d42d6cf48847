#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer walks back through the array of another unit"}
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" 'static char' \
    'long sum = 0; for (char *p = ONE + 16; p != ONE;) sum = sum * 3 + at(--p, 0); return sum;' clang-19 --target=aarch64-linux-gnu -Os -fno-pie -no-pie
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
