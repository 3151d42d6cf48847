#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a linked module that imports its memory and keeps its relocations is read as an object, so the address of its data is ignored"}
cat > t.c <<'C'
int counter = 5;
__attribute__((export_name("address"))) void *address(void) { return &counter; }
C
clang --target=wasm32 -O2 -c t.c
link() { wasm-ld --no-entry --import-memory --emit-relocs --stack-first -z stack-size=4096 --global-base="$2" t.o -o "$1/out"; }
link a 8192
link b 16384
