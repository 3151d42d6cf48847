#!/bin/bash
# {"verdict": ["semantic"], "names": ["kernel"], "avoids": ["built in"], "why": "A string is nothing but the release of the builder's kernel"}
echo 'int puts(const char *); void about(void) { puts("system"); puts(RELEASE); }' > t.c
gcc -O2 -shared -s -DRELEASE='"6.1.0-18-amd64"' t.c -o a/out
gcc -O2 -shared -s -DRELEASE='"6.1.0-21-cloud-amd64"' t.c -o b/out
