#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields change places in a struct that begins with the address of a label, and so passes for a jump table"}
cat > m.c <<'E'
#include <stdio.h>
struct step { void *go; int FIRST, SECOND; };
void dump(const struct step *step) {
    for (unsigned i = sizeof step->go; i < sizeof *step; i++) printf("%02x", ((const unsigned char *)step)[i]);
}
int main(void) {
    static struct step step = {&&start, .low = 1, .high = 2};
    goto *step.go;
start:
    step.low += 2;
    step.high += 5;
    dump(&step);
}
E
gcc -O0 -s -DFIRST=low -DSECOND=high m.c -o a/out
gcc -O0 -s -DFIRST=high -DSECOND=low m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
