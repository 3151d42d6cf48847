#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads the other of two static thread-local variables, which gold gives local dynamic symbols with one stem"}
cat > l.c <<'X'
static inline int *hits(void)   { static __thread int n = 1; return &n; }
static inline int *misses(void) { static __thread int n = 100; return &n; }
int hit(void)  { return ++*hits(); }
int miss(void) { return ++*misses(); }
int report(void) { return *WHICH(); }
X
echo 'int report(void); int main(void) { __builtin_printf("%d", report()); }' > m.c
F="-O2 -fPIC -shared -ftls-model=initial-exec -fuse-ld=gold -Wl,-soname,out"
gcc $F -DWHICH=hits l.c -o a/out
gcc $F -DWHICH=misses l.c -o b/out
gcc m.c a/out -o m
[ "$(LD_LIBRARY_PATH=a ./m)" != "$(LD_LIBRARY_PATH=b ./m)" ]
