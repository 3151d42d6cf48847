#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "why": "a base grows within its own padding, which a derived class uses"}
echo 'struct Base { Base(); int k; char a[SIZE]; }; struct Derived : Base { char c; } *p; int main() {}' > x.cc
g++ -g -femit-class-debug-always -DSIZE=1 x.cc -o a/out
g++ -g -femit-class-debug-always -DSIZE=2 x.cc -o b/out
