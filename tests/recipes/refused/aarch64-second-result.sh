#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "names": ["full", "terse"], "why": "the second register of a result changes, in functions whose DWARF names a struct or no type at all"}
cat > x.c <<'E'
typedef struct { long sum, rest; } pair;
pair NAME(long a, long b, long c) { return (pair){a + b, REST}; }
E
echo 'typedef struct { long sum, rest; } pair; pair full(long, long, long), terse(long, long, long);
int main(void) { __builtin_printf("%ld %ld", full(1, 2, 7).rest, terse(1, 2, 7).rest); }' > m.c
build() {
    aarch64-linux-gnu-gcc -O2 -g -DNAME=full -DREST="$2" -c x.c -o full.o
    aarch64-linux-gnu-gcc -O2 -g1 -DNAME=terse -DREST="$2" -c x.c -o terse.o
    aarch64-linux-gnu-gcc full.o terse.o m.c -o "$1/out"
}
build a 'b - c'
build b 'c - b'
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
