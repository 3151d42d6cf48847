#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two static members change places, which gdb prints in order, and one side has type units"}
echo 'struct S { static int P, Q; int v; }; int S::x = 1; int S::y = 2; S s; int main() { return s.v; }' > s.cc
clang++-19 -gdwarf-5 -DP=x -DQ=y s.cc -o a/out
clang++-19 -gdwarf-5 -fdebug-types-section -DP=y -DQ=x s.cc -o b/out
