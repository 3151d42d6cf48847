#!/bin/bash
# {"verdict": ["semantic"], "avoids": ["cause"], "why": "Any word could be the name of a host"}
echo 'const char *text(void) { return TEXT; }' > t.c
gcc -O2 -c t.c -DTEXT='"switch it on now"' -o a/out
gcc -O2 -c t.c -DTEXT='"switch it on later"' -o b/out
