#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "Two versions of one export go, and each is named.", "names": ["version V1", "version V2"], "flags": ["--all"]}
cat > x.c <<'E'
int one(int x) { return x + 1; }
int two(int x) { return x + 2; }
int three(int x) { return x + 3; }
__asm__(".symver three,get@@V3");
#ifdef OLD
__asm__(".symver one,get@V1\n.symver two,get@V2");
#endif
E
echo 'V1 { global: *; }; V2 {} V1; V3 {} V2;' > versions
gcc -O1 -shared -fPIC -s -Wl,--version-script=versions -DOLD x.c -o a/out
gcc -O1 -shared -fPIC -s -Wl,--version-script=versions x.c -o b/out
