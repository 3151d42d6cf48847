#!/bin/bash
# {"verdict": ["ordering"], "why": "the offsets of a heap object's fields equal those of thread-local variables that move"}
for unit in one two; do
    echo "struct big { long pad[20], count; } *make(void); __thread long ${unit}_calls[${#unit} * 8] = {'$unit'};
    long $unit(int i) { struct big *big = make(); big->count = i; return ${unit}_calls[i]++; }" > $unit.c
done
echo 'long one(int), two(int), room[30]; void *make(void) { return room; } int main(void) { return one(1) + two(2); }' > main.c
gcc -O2 -w -fPIC -ftls-model=local-dynamic -fvisibility=hidden -c one.c two.c main.c
gcc -shared one.o two.o main.o -o a/out
gcc -shared two.o one.o main.o -o b/out
