#!/bin/bash
# {"verdict": ["semantic"], "names": ["counter"], "avoids": ["cause"], "why": "Another type of a variable moves DIEs, and the compiler is not at fault"}
echo 'TYPE counter; int main(void) { return 0; }' > t.c
gcc -g -DTYPE=int -c t.c -o a/out
gcc -g -DTYPE=float -c t.c -o b/out
