#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two static data members of a macro's list trade places, which DWARF 5 writes as variables"}
cat > x.cc <<'E'
#define MEMBER(name, value) static const int name = value;
struct Limits { int own; LIST };
Limits limits;
int main() { return Limits::low + Limits::high; }
E
clang++-19 -g -DLIST='MEMBER(low, 1) MEMBER(high, 2)' x.cc -o a/out
clang++-19 -g -DLIST='MEMBER(high, 2) MEMBER(low, 1)' x.cc -o b/out
show() { gdb -q -batch -ex 'print limits' "$1/out"; }
[ "$(show a)" != "$(show b)" ]
