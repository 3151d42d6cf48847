#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The pointer to the personality routine becomes local, beside debug information on one side only."}
echo 'void g(); int f() { try { g(); } catch (...) { return 1; } return 0; }' > x.cc
g++ -O1 -fPIC -c x.cc -o a/out
g++ -O1 -fPIC -g -c x.cc
objcopy --localize-hidden x.o b/out
