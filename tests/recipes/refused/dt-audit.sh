#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "DT_AUDIT holds a .dynstr offset, and the loader runs the library that it names"}
echo 'int main(void) { return 0; }' > m.c
for n in one two; do printf '#include <unistd.h>\nunsigned la_version(unsigned v) { write(1, "%s\\n", 4); return v; }\n' $n > $n.c; gcc -shared -fPIC $n.c -o lib$n.so; done
gcc m.c -Wl,--audit,libone.so -o a/out; gcc m.c -Wl,--audit,libtwo.so -o b/out
for s in a b; do echo $s: $(LD_LIBRARY_PATH=. $s/out); done
