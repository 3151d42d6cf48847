#!/bin/bash
# {"verdict": ["metadata"], "why": "Only paths differ, in a buffer, an array and a literal, and the nameless data after them shifts.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
char buffer[64] = PATH, place[] = PATH;
static long first[4] = {1, 2}, second[4] = {3};
static const int table[8] = {1, 2};
const void *get(int i) { return i > 2 ? (const void *)PATH : i > 1 ? (const void *)table : i ? first : second; }
E
build() { gcc -O1 -shared -fPIC -s "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"'
build b '-DPATH="/build/three/x.c"'
