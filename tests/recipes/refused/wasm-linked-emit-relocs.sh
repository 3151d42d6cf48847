#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A linked module built with --emit-relocs is read as an object, so its data addresses (8192 against 16384, which the export returns) are ignored; the docs say linked modules are compared as bytes"}

# A linked module keeps its "linking" section with --emit-relocs, and is then taken for an object.
cat > t.c <<'E'
int counter = 5;
__attribute__((export_name("address"))) void *address(void) { return &counter; }
E
clang --target=wasm32 -O2 -c t.c
L="wasm-ld --no-entry --emit-relocs --stack-first -z stack-size=4096 t.o"
$L --global-base=8192 -o a/out; $L --global-base=16384 -o b/out
