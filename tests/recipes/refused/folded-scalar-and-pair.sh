#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function that returns a pair is folded into one that returns a scalar, and only the latter keeps its DWARF"}
echo 'long area(long a) { return (T) * (U); }' > x.c
echo 'typedef struct { long product, factor; } pair;
pair both(long a) { return (pair){(T) * (U), T}; }' > y.c
echo 'typedef struct { long product, factor; } pair; long area(long); pair both(long);
int main(void) { __builtin_printf("%ld %ld", area(3), both(3).factor); }' > m.c
mkdir bin
ln -s "$(command -v ld.lld)" bin/ld.lld
build() {
    aarch64-linux-gnu-gcc -Og -g -gno-column-info -ffunction-sections -Bbin -fuse-ld=lld -Wl,--icf=all \
        -DT="$2" -DU="$3" x.c y.c m.c -o "$1/out"
}
build a 'a & 6' 'a | 12'
build b 'a | 12' 'a & 6'
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
