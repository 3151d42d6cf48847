#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A string grows, gets aligned and moves its neighbours.", "names": ["a good deal longer"], "most": 1}
echo 'int puts(const char *); int main(void) { puts("hello"); puts(TEXT); puts("a third line"); }' > x.c
gcc -O0 -c '-DTEXT="a second line"' x.c -o a/out
gcc -O0 -c '-DTEXT="a second line, which is now a good deal longer"' x.c -o b/out
