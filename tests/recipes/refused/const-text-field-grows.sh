#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the text field of a constant struct grows, so that the next field, which is also pointed to, lies farther from its start"}
cat > a/m.c <<'E'
#include <stdio.h>
static const struct { char magic[4], name[12]; } header = {"abc", "defg"};
const void *whole(void) { return &header; }
const char *name(void) { return header.name; }
int main(void) { const char *p = whole(); for (int i = 0; i < 16; i++) printf("%d ", p[i]); puts(name()); }
E
sed 's/magic\[4\], name\[12\]/magic[6], name[12]/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O0 -s m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
