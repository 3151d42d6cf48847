#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A new member is listed with what it defines.", "names": ["fresh_7"], "flags": ["--all"], "most": 1}
echo 'int keep(void){return 1;}' > k.c
for i in $(seq 30); do echo "int fresh_$i(int x){return x*$i+3;}"; done > n.c
gcc -O2 -c k.c n.c; ar rcsD a/out k.o; ar rcsD b/out k.o n.o
