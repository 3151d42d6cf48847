#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a list macro change places, and with them two fields and the exported functions that set them"}
cat > x.c <<'E'
#define FIELD(name) int name;
#define SETTER(name) void set_##name(int i) { v.name = i; }
static struct { LIST(FIELD) } v;
LIST(SETTER)
void *all(void) { return &v; }
E
cat > main.c <<'E'
#include <stdio.h>
int *all(void);
void set_x(int);
int main(void) { set_x(1); printf("%d\n", all()[1]); }
E
clang-19 -O2 -s -fuse-ld=lld -shared -fPIC -Wl,-soname,out '-DLIST(F)=F(w) F(x) F(y) F(z)' x.c -o a/out
clang-19 -O2 -s -fuse-ld=lld -shared -fPIC -Wl,-soname,out '-DLIST(F)=F(w) F(y) F(x) F(z)' x.c -o b/out
gcc main.c a/out -o main
[ "$(LD_LIBRARY_PATH=a ./main)" != "$(LD_LIBRARY_PATH=b ./main)" ]
