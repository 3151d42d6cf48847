#!/bin/bash
# {"verdict": ["semantic"], "names": ["answer"], "program": "differs", "why": "answer() returns \"allow\" in A and \"deny!\" in B"}

gen() { printf 'const char *answer(void) { return "%s"; }\nconst char *yes(void) { return "allow"; }\nconst char *no(void) { return "deny!"; }\n' "$1"; }
gen allow > l.c; gcc -O2 -fno-ipa-icf -shared -fPIC l.c -o a/out
gen 'deny!' > l.c; gcc -O2 -fno-ipa-icf -shared -fPIC l.c -o b/out
for s in a b; do python3 -c "import ctypes; f = ctypes.CDLL('./$s/out').answer; f.restype = ctypes.c_char_p; print(f())"; done
