#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "only one unit's helper has a USDT probe, so a tracer stops in one link order only"}
cat > h.h <<'X'
#ifdef TRACED
#define PROBE asm volatile("990: nop\n.pushsection .note.stapsdt,\"?\",\"note\"\n.balign 4\n.4byte 992f-991f, 994f-993f, 3\n" \
  "991: .asciz \"stapsdt\"\n992: .balign 4\n993: .8byte 990b, _.stapsdt.base, 0\n.asciz \"app\", \"scale\", \"\"\n994: .balign 4\n.popsection\n" \
  ".pushsection .stapsdt.base,\"aG\",\"progbits\",.stapsdt.base,comdat\n.weak _.stapsdt.base\n.hidden _.stapsdt.base\n_.stapsdt.base: .space 1\n.size _.stapsdt.base, 1\n.popsection")
#else
#define PROBE asm volatile("nop")
#endif
__attribute__((noinline)) static int scale(int x) { PROBE; return x * 7; }
__attribute__((noinline)) inline int shared(int x) { return scale(x) + 1; }
X
for u in p q; do echo "int ${u}_run(int x) { return shared(x) * 3; } int ${u}_own(int x) { return scale(x + 1) + 2; }" > $u.cc; done
echo 'int p_run(int); int main(int n, char **) { return p_run(n) != 24; }' > m.cc
g++ -O2 -include h.h -DTRACED -c p.cc; g++ -O2 -include h.h -c q.cc m.cc
g++ m.o p.o q.o -o a/out; g++ m.o q.o p.o -o b/out
stops() { gdb -nx -batch -ex 'break -probe-stap app:scale' -ex run "$1/out" 2>&1 | grep -c '^Breakpoint 1,' || true; }
[ "$(stops a)" != "$(stops b)" ]
