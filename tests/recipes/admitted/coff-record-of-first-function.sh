#!/bin/bash
# {"verdict": ["ordering"], "why": "GNU as gives a blank record to whichever function comes first"}
first='int one(int v) { return v + 1; }' second='int two(int v) { return v * 3; }'
echo "$first $second" > x.c
x86_64-w64-mingw32-gcc -O2 -c x.c -o a/out
echo "$second $first" > x.c
x86_64-w64-mingw32-gcc -O2 -c x.c -o b/out
