#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "stripping is one finding in the debug part", "names": ["stripped"], "most": 1}
echo 'static int count; __attribute__((noinline)) static int next(void) { return ++count; } int main(void) { return next(); }' > x.c
gcc -O1 -g x.c -o a/out
strip a/out -o b/out
