#!/bin/bash
# {"verdict": ["ordering"], "why": "a static C++ program has unused constants of two bytes, which a linker glues to others"}
echo '#include <iostream>
int main() { std::cout << 1; }' > main.cc
g++ -O2 -c main.cc
link() { clang++-19 -fuse-ld=lld -static -s -Wl,--shuffle-sections={.text*,.rodata*,.data*}="$1" main.o -o "$2"; }
link 1 a/out
link 6 b/out
