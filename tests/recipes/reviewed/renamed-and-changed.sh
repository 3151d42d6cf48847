#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a new name hides no change", "names": ["0x4d", "0x4f"]}
echo '__attribute__((noinline)) static int NAME(int x) { return x * BY; } int main(int n, char **v) { return NAME(n); }' > x.c
gcc -O1 -DNAME=before -DBY=77 x.c -o a/out
gcc -O1 -DNAME=behind -DBY=79 x.c -o b/out
