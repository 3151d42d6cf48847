#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an aligned pointer after eight letters reads as text (0x4040xx), and leads to the start of another named variable"}
cat > tag.cc <<'E'
#include <cstdio>
#if A
int x = 1, y = 2;
#else
int y = 2, x = 1;
#endif
struct Entry { char name[8]; int *value; } entry = {{'p','r','e','s','s','u','r','e'}, A ? &x : &y};
int main() { printf("%d\n", *entry.value); }
E
g++ -O0 -no-pie -fno-pie tag.cc -DA=1 -o a/out
g++ -O0 -no-pie -fno-pie tag.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
