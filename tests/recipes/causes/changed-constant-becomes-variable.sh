#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A constant of Mach-O changes its value and its section.", "names": ["the section of _table"]}
cat > x.c <<'E'
int other = 7;
CONST int table[4] = {1, N};
E
build() { clang --target=arm64-apple-macos11 -O1 "${@:2}" -c x.c; ld64.lld -arch arm64 -platform_version macos 11 11 -dylib -install_name x x.o -o "$1/out"; }
build a -DCONST=const -DN=2
build b -DCONST= -DN=3
