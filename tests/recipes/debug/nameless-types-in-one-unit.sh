#!/bin/bash
# {"verdict": ["equivalent"], "why": "gcc gives two equal nameless types one type unit, with the line of the first"}
printf 'struct queue {\nstruct { int *start; } in;\nstruct { int *start; } out;\n} queue;\n' > t.c
gcc -g -gno-record-gcc-switches -c t.c -o a/out
gcc -g -gno-record-gcc-switches -fdebug-types-section -c t.c -o b/out
