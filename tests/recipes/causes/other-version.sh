#!/bin/bash
# {"verdict": ["semantic"], "avoids": ["kernel"], "why": "A library's version may look like a kernel's"}
echo 'const char *text(void) { return TEXT; }' > t.c
gcc -O2 -c t.c -DTEXT='"5.4.2-3.el9"' -o a/out
gcc -O2 -c t.c -DTEXT='"5.4.6-1.el9"' -o b/out
