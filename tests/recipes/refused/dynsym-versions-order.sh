#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a library has get with no version and get@V1, and the loader takes whichever the link order puts first in the hash chain"}
echo '__attribute__((symver("get@V1"))) int get_old(void) { return 1; }' > old.c
echo 'int get(void) { return 2; }' > new.c
echo 'V1 { global: get_old; };' > v.map
gcc -O2 -fPIC -c old.c new.c
link() { gcc -B/usr/lib/llvm-19/bin -fuse-ld=lld -shared -Wl,--version-script=v.map,-soname,out "$@"; }
link old.o new.o -o a/out
link new.o old.o -o b/out
echo 'int get(void); int main(void) { __builtin_printf("%d", get()); }' > m.c
gcc m.c a/out -o run
[ "$(LD_LIBRARY_PATH=a ./run)" != "$(LD_LIBRARY_PATH=b ./run)" ]
