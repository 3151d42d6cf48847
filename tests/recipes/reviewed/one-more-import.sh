#!/bin/bash
# {"verdict": ["semantic"], "names": ["abort"], "avoids": ["PT_GNU_RELRO"], "why": "A new import makes .got.plt longer, and the part that is read-only stays"}
echo 'int puts(const char *); void abort(void); int say(char *text) { if (CHECKED && !text) abort(); return puts(text); }' > t.c
gcc -O1 -shared -fPIC -Wl,-z,relro,-z,lazy -DCHECKED=0 t.c -o a/out
gcc -O1 -shared -fPIC -Wl,-z,relro,-z,lazy -DCHECKED=1 t.c -o b/out
