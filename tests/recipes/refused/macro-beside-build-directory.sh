#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A macro goes from /usr/lib to /opt/lib, while the build goes from /usr/src to /opt/src."}
cat > x.c <<'E'
int f(void) { return 1; }
E
build() { gcc -g3 -fdebug-prefix-map="$PWD=$2" "${@:3}" -c x.c -o "$1/out"; }
build a /usr/src/tool '-DLIBRARIES="/usr/lib"'
build b /opt/src/tool '-DLIBRARIES="/opt/lib"'
