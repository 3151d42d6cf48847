#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A new variable answers for the alignment of its section.", "avoids": ["attributes of section"]}
cat > x.c <<'E'
int other = 1;
#ifdef NEW
_Alignas(256) int table[4] = {1, 2};
#endif
E
build() { gcc -O1 -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a
build b -DNEW
