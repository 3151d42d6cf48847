#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "a static name is debug information", "names": ["before", "behind"], "most": 1}
for side in a:before b:behind; do
    echo "__attribute__((noinline)) static int ${side#*:}(int x) { return x * 77; }
          int main(int n, char **v) { return ${side#*:}(n); }" > x.c
    gcc -O1 -g x.c -o "${side%:*}/out"
done
