#!/bin/bash
# {"verdict": ["unknown"], "why": "The link step compiles with the other recorded options"}
echo 'int twice(int x) { return x * 2; }' > t.c
gcc -O2 -flto -frandom-seed=1 -c t.c
record() {
    printf "'-O2' '-fdebug-prefix-map=%s=.' '%s'\\0" "$2" "$3" > options
    objcopy --update-section .gnu.lto_.opts=options t.o "$1/out"
}
record a /build/one -fPIC
record b /build/second -fno-pic
