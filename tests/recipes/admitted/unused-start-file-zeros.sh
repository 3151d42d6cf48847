#!/bin/bash
# {"verdict": ["ordering"], "why": "the start file's four zeros lie between __dso_handle and a variable on one side"}
echo 'int state = 1; int main(int count, char **words) { return state += count; }' > main.c
echo 'int one(int i) { return i + 1; } int two(int i) { return i * 3; }' > other.c
gcc -O2 -ffunction-sections -fdata-sections -c main.c other.c
for side in a b; do
  printf '%s\n' "$([ $side = a ] && echo one || echo two)" __dso_handle "$([ $side = a ] && echo __data_start || echo state)" state > order
  clang-19 -fuse-ld=lld -Wl,--symbol-ordering-file=order,--no-warn-symbol-ordering main.o other.o -o $side/out
done
