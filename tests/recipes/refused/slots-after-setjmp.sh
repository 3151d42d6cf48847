#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two volatile locals are set in the other order, which a jump from a signal handler can see"}
for side in a:'started = i; ended = i;' b:'ended = i; started = i;'; do
    echo "#include <setjmp.h>
sigjmp_buf timeout; void arm(void);
long search(void) {
    volatile long started = 0, ended = 0;
    if (sigsetjmp(timeout, 1)) return ended > started;
    arm();
    for (long i = 1;; i++) { ${side#*:} }
}" > f.c
    gcc -O2 -c f.c -o "${side%:*}/out"
done
