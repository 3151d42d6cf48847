#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "Two things go from one section to the same other, and each is named.", "names": ["the section of first", "the section of second"], "most": 2}
cat > x.c <<'E'
int other = 9;
const int steady = 8;
CONST int first = 1, second = 3;
E
build() { gcc -O1 -c "${@:2}" x.c -o "$1/out"; }
build a -DCONST=const
build b -DCONST=
