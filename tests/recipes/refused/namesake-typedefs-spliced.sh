#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "Two block-local typedefs of one name change order, gdb picks the other, and one side has type units"}
cat > x.cc <<'E'
struct S { int x; } s;
void sink(void *) {}
#define USE(T) { typedef T Item; sink((Item *)0); }
int main() {
  USE(FIRST) USE(SECOND)
  return 0;
}
E
clang++-19 -g -DFIRST=int -DSECOND=long x.cc -o a/out
clang++-19 -g -DFIRST=long -DSECOND=int -fdebug-types-section x.cc -o b/out
for s in a b; do echo "$s: $(gdb -nx -q -batch -ex 'break main' -ex run -ex 'p sizeof(Item)' $s/out 2>&1 | tail -1)"; done
