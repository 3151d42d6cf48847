#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the text field of the last constant repeats its UTF-8 letter, and the second one passes for a spare string"}
cat > m.c <<'E'
#include <stdio.h>
struct rating { int id; char stars[12]; };
const struct rating rating = {1, STARS};
void show(const struct rating *it) { puts(it->stars); }
int main(void) { show(&rating); }
E
gcc -O0 -s -DSTARS='"\U0001F31F"' m.c -o a/out
gcc -O0 -s -DSTARS='"\U0001F31F\U0001F31F"' m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
