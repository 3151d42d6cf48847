#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the bias of an index changes, and both bases lie at or just after the end of the section before the table's"}
echo 'long get(long); int main(void) { __builtin_printf("%ld", get(5)); }' > m.c
build() {
  cat > x.c <<E
long table[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
long get(long code) { return table[code - $2]; }
E
  clang-19 -g -O2 -fno-pie -no-pie x.c m.c -o "$1/out"
}
build a 2
build b 3
[ "$(a/out)" != "$(b/out)" ]
