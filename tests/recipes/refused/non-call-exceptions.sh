#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "With -fnon-call-exceptions a call site that covers a call and a trapping load does not end the proof, and the handler sees another value"}
cat > x.cc <<'E'
void tick();
int probe(volatile int *p, int stage) {
  try {
    tick();
#if A
    asm volatile("add $1, %0" : "+r"(stage)); (void)*p;
#else
    (void)*p; asm volatile("add $1, %0" : "+r"(stage));
#endif
    tick();
  } catch (int) { return stage; }
  return -1;
}
E
cat > m.cc <<'E'
#include <csignal>
#include <cstdio>
void tick() {} int probe(volatile int *, int);
int main() { signal(SIGSEGV, [](int) { throw 1; }); printf("%d\n", probe(nullptr, 0)); }
E
f="g++ -O2 -fnon-call-exceptions -fno-reorder-blocks-and-partition"
$f -DA=1 -c x.cc -o a/out; $f -DA=0 -c x.cc -o b/out
for s in a b; do $f m.cc $s/out -o $s/prog; echo $s: $($s/prog); done
