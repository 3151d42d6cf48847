#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a linker script makes a table of .rodata.hooks, and a new link order exchanges two of its entries"}
# shellcheck source=tests/recipes/refused/hooks.bash
. "$(dirname "$0")/hooks.bash"
link -s clock.o uart.o disk.o net.o -o a/out
link -s clock.o disk.o uart.o net.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
