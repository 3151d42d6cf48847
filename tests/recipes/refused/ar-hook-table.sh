#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two members that add to .rodata.hooks change places"}
# shellcheck source=tests/recipes/refused/hooks.bash
. "$(dirname "$0")/hooks.bash"
ar rcD a/out uart.o disk.o
ar rcD b/out disk.o uart.o
for s in a b; do link -Wl,--whole-archive $s/out -Wl,--no-whole-archive -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
