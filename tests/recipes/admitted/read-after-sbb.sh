#!/bin/bash
# {"verdict": ["equivalent"], "why": "a callee's scratch registers are renamed, and its caller does not use what they hold"}
# shellcheck source=tests/recipes/admitted/read-after.bash
. "$(dirname "$0")/read-after.bash" 'int f(int, int, int, int); int h(int,int,int,int); int c(unsigned x){unsigned r=f(x,x,x,x); return h(r,-(r<5),0,-(r<9))+1;}' -O2
