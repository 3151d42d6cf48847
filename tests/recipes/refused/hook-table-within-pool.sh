#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a linker script makes a table within .rodata, and a new link order exchanges two of its entries"}
# shellcheck source=tests/recipes/refused/hooks.bash
. "$(dirname "$0")/hooks.bash"
echo 'SECTIONS { .rodata : { *(.rodata) . = ALIGN(8); hooks_start = .; KEEP(*(.rodata.hooks)) hooks_end = .; *(.rodata.*) } }
INSERT AFTER .fini;' > hooks.ld
link clock.o uart.o disk.o net.o -o a/out
link clock.o disk.o uart.o net.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
