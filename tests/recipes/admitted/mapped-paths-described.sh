#!/bin/bash
# {"verdict": ["metadata"], "why": "The variables that hold a mapped path are described alike, but for their lengths.", "flags": ["--map-path", "/build/one=/build/three"]}
cat > x.c <<'E'
extern const char shown[];
const char shown[] = PATH;
char buffer[64] = PATH;
struct { char path[60]; int flags; } settings = {PATH};
const char *get(void) { static char own[] = PATH; return own; }
E
build() { gcc -O1 -g -gno-column-info -shared -fPIC "${@:2}" x.c -o "$1/out"; }
build a '-DPATH="/build/one/x.c"'
build b '-DPATH="/build/three/x.c"'
