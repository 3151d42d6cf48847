#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a format loses its Latin-1 unit, which the linker had shared with another string"}
cat > x.c <<'E'
#include <stdio.h>
int main(void) { puts("\260C"); printf(TEXT, 21); }
E
gcc -O2 '-DTEXT="%d\260C"' x.c -o a/out
gcc -O2 '-DTEXT="%d"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
