#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members offer one common symbol, and the one that hides it comes first on one side"}
echo 'int counter;' > x.c; cp x.c y.c
gcc -fPIC -fcommon -fvisibility=hidden -c x.c; gcc -fPIC -fcommon -c y.c
ar rcD a/out x.o y.o; ar rcD b/out y.o x.o
echo 'extern int counter; int get(void){return counter;}' > l.c
printf '#include <dlfcn.h>\n#include <stdio.h>\nint main(int c,char**v){printf("%%d\\n",!!dlsym(dlopen(v[1],RTLD_NOW),"counter"));}\n' > m.c; gcc m.c -o m
for s in a b; do gcc -shared -fPIC l.c $s/out -o $s/l.so; done
[ "$(./m a/l.so)" != "$(./m b/l.so)" ]
