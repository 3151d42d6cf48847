#!/bin/bash
# {"verdict": ["semantic"], "avoids": ["cause"], "why": "A path that the program opens is no build directory"}
echo 'const char *text(void) { return TEXT; }' > t.c
gcc -O2 -c t.c -DTEXT='"/etc/shop/keys"' -o a/out
gcc -O2 -c t.c -DTEXT='"/etc/other/keys"' -o b/out
