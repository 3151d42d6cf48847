#!/bin/bash
# {"verdict": ["ordering"], "why": "units with inline functions change places, and their .dwo files are missing"}
echo 'inline int twice(int n) { static int calls; return 2 * n + calls++; }' > h.h
printf '#include "h.h"\nint red = 1; int first(int n) { return twice(n) + red; }\n' > first.cc
printf '#include "h.h"\nint blue = 2; int second(int n) { return twice(n) * blue; }\n' > second.cc
echo 'int first(int), second(int); int main(int n, char **) { return first(n) + second(n); }' > main.cc
mkdir a/out b/out
for version in 4 5; do
    clang++-19 -gdwarf-$version -gsplit-dwarf -c first.cc second.cc main.cc
    rm ./*.dwo
    clang++-19 first.o second.o main.o -o a/out/$version
    clang++-19 main.o second.o first.o -o b/out/$version
done
