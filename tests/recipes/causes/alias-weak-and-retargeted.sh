#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "An alias becomes weak, and names another function.", "names": ["attributes of symbol chosen", "value of symbol chosen"]}
cat > x.c <<'E'
int f(int x) { return x + 1; }
int g(int x) { return x * 3; }
int chosen(int) __attribute__((WEAK alias(TO)));
E
build() { gcc -O1 -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a -DWEAK= '-DTO="f"'
build b -DWEAK=weak, '-DTO="g"'
