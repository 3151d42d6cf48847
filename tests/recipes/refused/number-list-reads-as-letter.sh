#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a condition picks the other of two lists of numbers, and both begin with a number that reads as a letter"}
cat > m.c <<'END'
#include <stdio.h>
static const int quick[] = {100, 0};
static const int gentle[] = {100, 50, 0};
int main(int argc, char **argv) {
  for (const int *level = argc > 1 ? FIRST : SECOND; *level; level++) printf("level %d\n", *level);
}
END
gcc -O0 -s -DFIRST=quick -DSECOND=gentle m.c -o a/out
gcc -O0 -s -DFIRST=gentle -DSECOND=quick m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
