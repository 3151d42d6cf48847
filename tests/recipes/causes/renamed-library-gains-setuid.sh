#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A library in a tree gets another version in its name, and the setuid bit.", "names": ["setuid"]}
echo 'int f(int x) { return x + 1; }' > x.c
mkdir a/out b/out
gcc -shared -fPIC x.c -Wl,-soname,libf.so.1 -o a/out/libf.so.1.0
install -m 4755 a/out/libf.so.1.0 b/out/libf.so.1.1
