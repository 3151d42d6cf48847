#!/bin/bash
# {"verdict": ["unknown"], "names": ["hash"], "avoids": ["built in"], "why": "An archive's member is named after a hash of its directory"}
echo 'int made(void) { return 4; }' > made.c
gcc -c made.c -o 3f1c9a7be2d04c58-made.o && ar rcD a/out 3f1c9a7be2d04c58-made.o
gcc -c made.c -o c07d5e11a9b3f264-made.o && ar rcD b/out c07d5e11a9b3f264-made.o
