#!/bin/bash
# {"verdict": ["ordering"], "why": "the nameless word of dyld follows another exported variable on each side"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/../refused/mach-o-units.bash"
echo 'int puts(const char *); long first = 1; void one(void) { puts("one"); }' > x.c
echo 'long second = 2;' > y.c
library a x86_64 1.c x.c 2.c y.c 3.c 4.c
library b x86_64 4.c y.c 3.c x.c 2.c 1.c
