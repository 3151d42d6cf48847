#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the second word of an exported list becomes a literal"}
cat > x.c <<'E'
#ifndef EDIT
const char list[16] = "one\0two";
const char *two(void) { return list + 4; }
#else
const char list[16] = "one";
const char *two(void) { return "two"; }
#endif
E
build() { x86_64-w64-mingw32-gcc -O2 -s -shared -Wl,--no-insert-timestamp,--image-base=0x10000000 "${@:2}" -o out.dll && mv out.dll "$1/out"; }
build a x.c
build b -DEDIT x.c
