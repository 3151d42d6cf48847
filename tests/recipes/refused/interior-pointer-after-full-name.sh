#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer after eight letters reads as text, and leads into another of two exchanged arrays"}
cat > m.c <<'E'
#include <stdio.h>
#if A
const char one[] = "--verbose", two[] = "--version";
#else
const char two[] = "--version", one[] = "--verbose";
#endif
struct { char key[8]; const char *name; } option = {"longname", (A ? one : two) + 2};
int main(void) { puts(one); puts(two); puts(option.name); }
E
gcc -O0 -fno-pie -no-pie -DA=1 m.c -o a/out
gcc -O0 -fno-pie -no-pie -DA=0 m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
