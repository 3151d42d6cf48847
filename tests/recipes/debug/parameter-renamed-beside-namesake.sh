#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A parameter and a static variable of one name each get another.", "names": ["twice::"]}
cat > x.c <<'E'
static int VARIABLE = 3;
int next(void) { return VARIABLE++; }
int twice(int PARAMETER) { return PARAMETER * 2; }
E
build() { gcc -O1 -g -c "${@:2}" x.c -o "$1/out"; }
build a -DVARIABLE=count -DPARAMETER=count
build b -DVARIABLE=total -DPARAMETER=limit
