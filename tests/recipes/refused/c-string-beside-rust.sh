#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string of a C program loses a shared tail, and a Rust library in the link turns off the checks of terminators"}
cat > x.c <<'E'
int puts(const char *), twice(int);
__attribute__((noinline)) void fail(void) { puts("cannot open " TAIL); }
__attribute__((noinline)) void kind(void) { puts("directory"); }
int main(int n, char **v) { fail(); kind(); return twice(n) - 2; }
E
echo '#[no_mangle] pub extern "C" fn twice(n: i32) -> i32 { 2 * n }' > twice.rs
rustc -O --crate-type lib --emit obj twice.rs
gcc -O2 -DTAIL='"directory"' x.c twice.o -o a/out
gcc -O2 -DTAIL= x.c twice.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
