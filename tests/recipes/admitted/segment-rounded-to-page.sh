#!/bin/bash
# {"verdict": ["semantic"], "avoids": ["PT_LOAD"], "why": "lld aligns a segment that would start just below a page, and so it starts on one"}
echo 'const char filling[SIZE] = {1}; __attribute__((aligned(64))) int main(int n, char **v) { return filling[n]; }' > main.c
clang -O2 -fuse-ld=lld -DSIZE=16 main.c -o probe
read -r _ _ _ _ used _ < <(readelf -lW probe | grep -m1 LOAD)
clang -O2 -fuse-ld=lld -DSIZE=16 main.c -o a/out
clang -O2 -fuse-ld=lld -DSIZE=$((16 + (4095 - used) / 16 * 16)) main.c -o b/out
readelf -lW b/out | grep 'LOAD.*R E' | grep -q '000 0x.*000 0x'
