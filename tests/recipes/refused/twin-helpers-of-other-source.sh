#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the helpers of two units have the same code, and come from other source"}
cat > h.h <<'END'
static int helper(int);
inline int shared(int x) { return helper(x) + 1; }
END
cat > one.cc <<'END'
#include "h.h"
static int helper(int x) {
  int apples = x;
  return apples;
}
int one() { return shared(-1); }
END
cat > two.cc <<'END'
#include "h.h"
static int helper(int x) {
  unsigned pears = x;
  return pears;
}
int two() { return shared(-1); }
END
echo 'int one(); int main() { return one(); }' > main.cc
g++ -g -c main.cc one.cc two.cc
g++ main.o one.o two.o -o a/out
g++ main.o two.o one.o -o b/out
