#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two methods trade slots and places, in the relative vtable of a base that lies over 1 KiB into its object"}
cat > h.h <<'X'
struct Big { virtual int size(); char room[2000] = {}; };
struct Face { virtual int P() = 0; virtual int Q() = 0; };
struct Thing : Big, Face { virtual void key(); int red() override; int blue() override; };
X
echo '#include "h.h"
int Thing::red() { return 11; } int l2(int v) { return v*3; } int l3(int v) { return v*5; } int l4(int v) { return v*9; }' > l.cc
echo '#include "h.h"
int Thing::blue() { return 13; } int r2(int v) { return v*7; } int r3(int v) { return v*11; } int r4(int v) { return v*19; }' > r.cc
echo '#include "h.h"
int Big::size() { return 1; } void Thing::key() {}
__attribute__((noinline)) int first(Face *f) { return f->P(); }
Thing thing{};
int main() { return first(&thing); }' > m.cc
f="clang++-19 -O2 -fno-rtti -fexperimental-relative-c++-abi-vtables m.cc"
$f -DP=red -DQ=blue l.cc r.cc -o a/out
$f -DP=blue -DQ=red r.cc l.cc -o b/out
[ "$(a/out || echo $?)" != "$(b/out || echo $?)" ]
