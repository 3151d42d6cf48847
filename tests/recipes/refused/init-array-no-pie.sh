#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A mere relink makes two constructors run in the other order; the words of .init_array are equal and count as numbers, though the gABI says they are pointers"}
for n in one two; do printf '#include <stdio.h>\n__attribute__((constructor)) static void init_%s(void) { puts("%s"); }\n' $n $n > $n.c; done
echo 'int main(void) { return 0; }' > m.c; gcc -O2 -g -fno-pie -c one.c two.c m.c
gcc -no-pie m.o one.o two.o -o a/out; gcc -no-pie m.o two.o one.o -o b/out
for s in a b; do echo $s: $($s/out); done
