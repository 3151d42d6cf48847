#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a global register variable is set after the second call, and not before it"}
for side in a:'mode = 7; report();' b:'report(); mode = 7;'; do
    echo "register long mode asm(\"r15\"); void report(void); int step(void) { report(); ${side#*:} return 0; }" > f.c
    gcc -O2 -c f.c -o "${side%:*}/out"
done
