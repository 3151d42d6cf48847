#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an array moves by as much as an index into it changes, so a pointer in a large struct keeps its bits"}
cat > m.c <<'E'
#include <stdio.h>
#if A
char mode[4] = "abc", text[12] = "hello world";
#else
char text[12] = "hello world", mode[4] = "abc";
#endif
struct { long counts[10]; char *cursor; } state = {.cursor = text + (A ? 1 : 9)};
int main(void) { puts(state.cursor); puts(mode); }
E
gcc -O0 -fno-pie -no-pie -DA=1 m.c -o a/out
gcc -O0 -fno-pie -no-pie -DA=0 m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
