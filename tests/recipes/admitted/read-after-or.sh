#!/bin/bash
# {"verdict": ["equivalent"], "why": "a callee's scratch registers are renamed, and its caller does not use what they hold"}
# shellcheck source=tests/recipes/admitted/read-after.bash
. "$(dirname "$0")/read-after.bash" 'int f(int, int, int, int); int h(int,int,int,int); int c(int x){int r=f(x,x,x,x); return h(r,-1,-1,-1)+1;}' -Os
