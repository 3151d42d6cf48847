#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "glibc binds an unversioned reference to the version with index 2, so the order of Verdef entries picks the function"}
cat > l.c <<'E'
int f1(void) { return 1; } int f2(void) { return 2; }
__asm__(".symver f1,f@V1"); __asm__(".symver f2,f@@V2");
E
echo 'V1 { global: f; local: *; }; V2 { global: f; };' > a/map
echo 'V2 { global: f; local: *; }; V1 { global: f; };' > b/map
echo 'int f(void) { return 0; }' > old.c; gcc -shared -fPIC old.c -Wl,-soname,libl.so -o libl.so
printf '#include <stdio.h>\nint f(void); int main(void) { printf("%%d\\n", f()); }\n' > m.c; gcc m.c -L. -ll -o m
for s in a b; do gcc -O2 -shared -fPIC l.c -Wl,-soname,libl.so,--version-script=$s/map -o $s/out; cp $s/out $s/libl.so; echo $s: $(LD_LIBRARY_PATH=$s ./m); done
