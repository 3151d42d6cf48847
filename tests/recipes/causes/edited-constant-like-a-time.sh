#!/bin/bash
# {"verdict": ["semantic"], "names": ["as a time: 2023-11-14"], "avoids": ["cause"], "why": "One word that passes for a time is shown as one, and is no evidence"}
echo 'const unsigned seed = 1700000000;' > t.c; gcc -c t.c -o a/out
echo 'const unsigned seed = 1700000500;' > t.c; gcc -c t.c -o b/out
