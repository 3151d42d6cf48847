#!/bin/bash
# {"verdict": ["metadata"], "names": [".gnu.lto_.opts", "flag that hides the directory"], "why": "Older releases of gcc record the prefix map for the link step"}
echo 'int twice(int x) { return x * 2; }' > t.c
gcc -O2 -flto -frandom-seed=1 -c t.c
record() {
    printf "'-O2' '-fdebug-prefix-map=%s=.' '%s'\\0" "$2" "$3" > options
    objcopy --update-section .gnu.lto_.opts=options t.o "$1/out"
}
record a /build/one -fPIC
record b /build/second -fPIC
