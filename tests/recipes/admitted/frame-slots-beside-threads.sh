#!/bin/bash
# {"verdict": ["ordering"], "why": "offsets from the frame pointer equal those of thread-local variables that move"}
for unit in one two; do
    echo "void fill(long *); __thread long ${unit}_calls[20];
    long $unit(int i) { long slots[30]; fill(slots); long *own = ${unit}_calls; fill(own); return slots[1] + slots[20] + own[i]; }" > $unit.c
done
echo 'long one(int), two(int); void fill(long *at) { at[1] = at[19] = 1; } int main(void) { return one(1) + two(2); }' > main.c
gcc -O2 -fno-omit-frame-pointer -c one.c two.c main.c
gcc -s main.o one.o two.o -o a/out
gcc -s main.o two.o one.o -o b/out
