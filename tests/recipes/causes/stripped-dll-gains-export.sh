#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A new export shifts the ordinals of a stripped DLL, whose functions go by their exported names.", "names": ["code of scale", "function fresh"], "avoids": ["code of zero"]}
cat > x.c <<'E'
int scale(int x) { return x * N; }
int zero(int x) { return x - 3; }
#if N == 78
int fresh(int x) { return x ^ 99; }
#endif
E
build() { x86_64-w64-mingw32-gcc -O1 -s -shared "${@:2}" x.c -Wl,--no-insert-timestamp -o x.dll; mv x.dll "$1/out"; }
build a -DN=77
build b -DN=78
