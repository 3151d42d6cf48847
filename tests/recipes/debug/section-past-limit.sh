#!/bin/bash
# {"verdict": ["unknown"], "most": 1, "names": ["limit"], "why": "a compressed section claims a terabyte"}
for n in $(seq 40); do echo "long count$n;"; done | gcc -g -gz -xc -c - -o a/out
cp a/out b/out
offset=$(readelf -SW a/out | sed -n 's/.* \.debug_info  *PROGBITS  *[0-9a-f]* \([0-9a-f]*\) .*/\1/p')
printf '\1' | dd of=b/out bs=1 seek=$((16#$offset + 13)) conv=notrunc status=none
