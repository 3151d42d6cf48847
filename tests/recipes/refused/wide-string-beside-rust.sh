#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a wide string of a C program gains a newline that the linker shares, and a Rust object in the link turns off the check of lost tails"}
cat > x.c <<'E'
#include <wchar.h>
int twice(int);
int main(int n, char **v) { wprintf(L"\n"); wprintf(TEXT); wprintf(L"\n"); return twice(n) - 2; }
E
echo '#[no_mangle] pub extern "C" fn twice(n: i32) -> i32 { 2 * n }' > twice.rs
rustc -O --crate-type lib --emit obj twice.rs
gcc -O2 '-DTEXT=L"done"' x.c twice.o -o a/out
gcc -O2 '-DTEXT=L"done\n"' x.c twice.o -o b/out
[ "$(a/out | wc -c)" != "$(b/out | wc -c)" ]
