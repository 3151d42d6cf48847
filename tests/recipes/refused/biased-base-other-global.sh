#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "an indexed operand names another global, and a third thing lies near"}
echo 'const int p[4] = {1, 2, 3, 4}, q[4] = {5, 6, 7, 8};
long f(long i) { return ONE[i + 4]; } long g(long i) { return OTHER[i + 4] * 2; }' > x.c
gcc -O2 -fPIE -c -DONE=p -DOTHER=q x.c -o a/out
gcc -O2 -fPIE -c -DONE=q -DOTHER=p x.c -o b/out
