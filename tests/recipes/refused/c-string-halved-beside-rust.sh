#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an indent of a C program is halved, a Rust object in the link turns off the check of terminators, and the lost half passes for a spare string"}
cat > a/m.c <<'E'
int printf(const char *, ...), twice(int);
int main(int n, char **v) { printf("%sitem\n", "        "); return twice(n) - 2; }
E
sed 's/"        "/"    "/' a/m.c > b/m.c
echo '#[no_mangle] pub extern "C" fn twice(n: i32) -> i32 { 2 * n }' > twice.rs
rustc -O --crate-type lib --emit obj twice.rs
for s in a b; do (cd $s && clang-19 -O2 m.c ../twice.o -o out); done
[ "$(a/out)" != "$(b/out)" ]
