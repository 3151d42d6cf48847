#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked -mcmodel=medium PIE, whose 64-bit offsets from the GOT are not followed"}
printf 'static int left[30000] = {1};\nint one(int i) { return left[i]++; }\n' > one.c
printf 'static int right[20000] = {2}; int one(int);\nint main(int i, char **v) { return right[i]++ + one(i); }\n' > two.c
gcc -O2 -mcmodel=medium -c one.c two.c; gcc one.o two.o -o a/out; gcc two.o one.o -o b/out
