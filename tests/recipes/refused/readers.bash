#!/bin/bash
# `with_readers OTHER_PATH COMPILER` builds x.c stripped, with V and the path P, beside functions that it cannot see into.
with_readers() {
    cat > readers.c <<'E'
void use(const void *pointer) {}
void span(const void *start, const void *end) { __builtin_printf("%ld", (const char *)end - (const char *)start); }
void at(const void *base, int offset) { __builtin_printf("%d", *(const int *)((const char *)base + offset)); }
E
    gcc -O1 -c readers.c
    local declared='void use(const void *), span(const void *, const void *), at(const void *, int);'
    sed -i "1i $declared" x.c
    "$2" -O1 -s -DV=0 '-DP="/b/one"' x.c readers.o -o a/out
    "$2" -O1 -s -DV=1 "-DP=\"$1\"" x.c readers.o -o b/out
}
