#!/bin/bash
# {"verdict": ["ordering"], "why": "the unwind index ends before the no-ops that fill up the last function"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/../refused/mach-o-units.bash"
printf '%s\n' '.globl _padded' '_padded: .cfi_startproc' 'ret' '.cfi_endproc' '.p2align 4, 0x90' .subsections_via_symbols > x.s
library a x86_64 x.s 1.c 2.c 3.c 4.c
library b x86_64 4.c 3.c 2.c 1.c x.s
