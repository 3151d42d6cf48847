#!/bin/bash
# {"verdict": ["semantic"], "names": ["machine or user", "with the time"], "why": "A banner with the builder and the date"}
echo 'const char *text(void) { return TEXT; }' > t.c
gcc -O2 -c t.c -DTEXT='"built by ann@alder on 2024-05-06"' -o a/out
gcc -O2 -c t.c -DTEXT='"built by bob@birch on 2025-06-07"' -o b/out
