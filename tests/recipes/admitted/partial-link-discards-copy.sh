#!/bin/bash
# {"verdict": ["ordering"], "why": "a partial link leaves the unwind entry of a discarded copy behind"}
echo 'inline int sq(int x){return x*x;}' >h.h
printf '#include "h.h"\nint p(int x){return sq(x)+1;}\n' >p.cc
printf '#include "h.h"\nint q(int x){return sq(x)+2;} int r(){return 7;}\n' >q.cc
g++ -O0 -c p.cc q.cc
/usr/lib/llvm-19/bin/ld.lld -r p.o q.o -o a/out
/usr/lib/llvm-19/bin/ld.lld -r q.o p.o -o b/out
