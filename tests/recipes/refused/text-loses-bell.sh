#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a message loses its bell, which the linker had shared with another string"}
cat > x.c <<'E'
#include <stdio.h>
int main(void) { puts("\a"); puts(TEXT); }
E
gcc -O2 '-DTEXT="done\a"' x.c -o a/out
gcc -O2 '-DTEXT="done"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
