#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in an object, a call passes another literal, which lacks the last Latin-1 letter"}
cat > x.c <<'E'
#include <stdio.h>
int main(void) { puts("caf\351"); puts("caf"); puts(TEXT); }
E
gcc -O0 -c '-DTEXT="caf\351"' x.c -o a/out
gcc -O0 -c '-DTEXT="caf"' x.c -o b/out
gcc a/out -o one && gcc b/out -o other && [ "$(./one)" != "$(./other)" ]
