#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two named arrays may get one address on one side"}
cat > t.c <<'E'
static const char first[] = "mark", second[] = "mark";
const char *volatile marks[] = { first, second };
int main(void) { return marks[0] == marks[1]; }
E
gcc -O2 -c t.c -o a/out
gcc -O2 -fmerge-all-constants -c t.c -o b/out
gcc a/out -o apart && gcc b/out -o merged
./apart
if ./merged; then exit 1; fi
