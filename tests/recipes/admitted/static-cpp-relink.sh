#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "a stripped static C++ program, with its unused vtables, types and constants shuffled"}
cat > x.cpp <<'E'
#include <iostream>
#include <sstream>
int main(int n, char **) { std::stringstream text; text << n * 1.5; std::cout << text.str() << std::endl; }
E
clang++ -O2 -c x.cpp
link() { clang++ -fuse-ld=lld -static -s x.o -Wl,--shuffle-sections={.text,.rodata,.data,.bss}"*=$1" -o "$2/out"; }
link 1 a
link 2 b
