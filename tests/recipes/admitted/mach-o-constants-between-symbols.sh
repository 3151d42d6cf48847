#!/bin/bash
# {"verdict": ["ordering"], "why": "an exported table has another neighbour, which has a symbol"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/../refused/mach-o-units.bash"
echo 'void f(void), g(void); void (*const head[2])(void) = {f, g};' > x.c
echo 'void f(void), h(void); void (*const left[2])(void) = {h, f}; int y(void) { return 1; }' > y.c
echo 'void g(void), h(void); void (*const right[2])(void) = {h, g}; int z(void) { return 2; }' > z.c
echo 'extern void *head[], *left[], *right[]; void use(void *, void *, void *); void all(void) { use(head, left, right); }' > all.c
library a x86_64 1.c 2.c all.c x.c y.c z.c 3.c 4.c
library b x86_64 4.c 3.c all.c x.c z.c y.c 2.c 1.c
