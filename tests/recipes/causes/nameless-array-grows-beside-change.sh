#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A nameless array grows while another variable gets another value.", "names": ["the size of .data"], "most": 2}
cat > x.c <<'E'
int other = N;
static int table[SIZE] = {1};
int *get(void) { return table; }
E
build() { gcc -O1 -shared -fPIC -s "${@:2}" x.c -o "$1/out"; }
build a -DN=1 -DSIZE=8
build b -DN=2 -DSIZE=64
