#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The table of address ranges goes, and a variable changes.", "names": [".debug_aranges"]}
cat > x.c <<'E'
int number = N;
int f(void) { return 1; }
E
build() { clang -O1 -g -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a -DN=1 -gdwarf-aranges
build b -DN=2
