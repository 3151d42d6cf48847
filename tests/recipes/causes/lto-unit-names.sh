#!/bin/bash
# {"verdict": ["metadata"], "names": ["t.c.", "hash of its debug information"], "why": "Only the label FILE.c.HASH differs"}
echo 'int main(int n, char **v) { return n * 3; }' > t.c
gcc -O2 -g -flto t.c -o a/out
LC_ALL=C sed -E 's/(t\.c\.)[0-9a-f]{8}/\10badcafe/' a/out > b/out
