#!/bin/bash
# {"verdict": ["ordering"], "why": "a linker exchanges a variable with the pointer that rustc makes for a weak import, near an indexed array"}
echo 'long rows[40] = {1}; int main(int count, char **words) { return rows[count]; }' > x.c
echo 'extern char optional __attribute__((weak)); char *_rust_extern_with_linkage_optional = &optional;' > weak.c
echo 'long flag = 1;' > flag.c
for n in {1..6}; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.c; done
gcc -O2 x.c weak.c flag.c y{1..6}.c -o a/out
gcc -O2 y{6..1}.c x.c flag.c weak.c -o b/out
