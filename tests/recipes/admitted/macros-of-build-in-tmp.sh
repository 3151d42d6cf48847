#!/bin/bash
# {"verdict": ["metadata"], "why": "One build ran under /tmp, which a macro of stdio.h names too. Another macro names the build."}
cat > x.c <<'E'
#include <stdio.h>
int f(void) { return 1; }
E
build() { gcc -g3 -fdebug-prefix-map="$PWD=$2" "${@:3}" -c x.c -o "$1/out"; }
build a /tmp/tool '-DDATA="/tmp/tool/data"'
build b /home/me/tool '-DDATA="/home/me/tool/data"'
