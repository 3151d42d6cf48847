#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "gold gives the symbol of the GOT a size, which follows the imports.", "avoids": ["_GLOBAL_OFFSET_TABLE_"]}
echo 'int puts(const char *), putchar(int); int main(int n, char **v) { puts("hello"); MORE; }' > x.c
gcc -fuse-ld=gold -DMORE= x.c -o a/out
gcc -fuse-ld=gold '-DMORE=putchar(n)' x.c -o b/out
