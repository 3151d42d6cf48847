#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "Two USDT probes exchange places, and in an object a note's relocations are compared as an unordered set"}
cat > x.c <<'E'
#define PROBE(n) __asm__ volatile("990: nop\n.pushsection .note.stapsdt,\"?\",\"note\"\n.balign 4\n.4byte 992f-991f,994f-993f,3\n991: .asciz \"stapsdt\"\n992: .balign 4\n993: .8byte 990b\n.8byte _.stapsdt.base\n.8byte 0\n.asciz \"app\"\n.asciz \"" n "\"\n.asciz \"\"\n994: .balign 4\n.popsection\n.ifndef _.stapsdt.base\n.pushsection .stapsdt.base,\"aG\",\"progbits\",.stapsdt.base,comdat\n.weak _.stapsdt.base\n.hidden _.stapsdt.base\n_.stapsdt.base: .space 1\n.size _.stapsdt.base,1\n.popsection\n.endif")
volatile int app_phase;
int main(void) { PROBE(P); app_phase = 1; PROBE(Q); return 0; }
E
gcc -O2 -DP='"begin"' -DQ='"done"' -c x.c -o a/out; gcc -O2 -DP='"done"' -DQ='"begin"' -c x.c -o b/out
for s in a b; do gcc $s/out -o $s/prog; echo $s: $(gdb -q -batch -ex 'break -probe-stap app:done' -ex run -ex 'p (int)app_phase' $s/prog 2>&1 | tail -1); done
