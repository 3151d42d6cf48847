#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "One variable gains an alignment while another gets another value.", "names": ["256"]}
cat > x.c <<'E'
int other = N;
_Alignas(ALIGN) int table[4] = {1, 2};
E
build() { gcc -O1 -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a -DN=1 -DALIGN=16
build b -DN=2 -DALIGN=256
