#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of .rodata.hooks change places in an object"}
# shellcheck source=tests/recipes/refused/hooks.bash
. "$(dirname "$0")/hooks.bash"
{ hook uart; hook disk; } | gcc -O2 -fno-pie -c -x c - -o a/out
{ hook disk; hook uart; } | gcc -O2 -fno-pie -c -x c - -o b/out
for s in a b; do link $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
