#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "The finding of a changed function shows the text of its new string.", "names": ["again"], "flags": ["--all"], "most": 1}
cat > x.c <<'E'
int puts(const char *);
void greet(void) { puts("hello"); MORE; }
E
build() { clang -O1 -S -emit-llvm "${@:2}" x.c -o "$1/out"; }
build a -DMORE=
build b '-DMORE=puts("again")'
