#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two directories of a search path trade places, and each has its own map.", "flags": ["--map-path", "/one/app=/two/app", "--map-path", "/one/deps=/two/deps"]}
echo 'int f(void) { return 1; }' > x.c
gcc -shared -fPIC x.c -Wl,-rpath,/one/app/lib:/one/deps/lib -o a/out
gcc -shared -fPIC x.c -Wl,-rpath,/two/deps/lib:/two/app/lib -o b/out
