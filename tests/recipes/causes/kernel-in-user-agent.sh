#!/bin/bash
# {"verdict": ["semantic"], "names": ["kernel"], "avoids": ["built in"], "why": "A string holds the release of the builder's kernel"}
echo 'const char *agent(void) { return "Agent: Linux/" RELEASE ", Probe/1.1"; }' > t.c
gcc -O2 -shared -DRELEASE='"6.1.9-arch1-1"' t.c -o a/out
gcc -O2 -shared -DRELEASE='"6.11.16-arch1-1"' t.c -o b/out
