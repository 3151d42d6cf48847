#!/bin/bash
# {"verdict": ["semantic"], "why": "a renamed library is one finding", "names": ["libone.so", "libanother.so"], "most": 1}
echo 'int used(void) { return 1; }' > library.c
echo 'int used(void); int main(void) { return used(); }' > x.c
for side in a:one b:another; do
    gcc -shared -fPIC library.c -o "lib${side#*:}.so"
    gcc x.c -L. "-l${side#*:}" -o "${side%:*}/out"
done
