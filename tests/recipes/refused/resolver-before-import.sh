#!/bin/bash
# {"verdict": ["semantic", "unknown"], "flags": ["--strict"], "why": "the only resolver calls getauxval, whose slot the loader fills before or after it runs, as the link order has it"}
cat > f.c <<'EOF'
#include <sys/auxv.h>
static int slow(void) { return 1; }
static int fast(void) { return 2; }
static int (*pick(void))(void) { return getauxval(AT_PAGESZ) ? fast : slow; }
int get(void) __attribute__((ifunc("pick")));
EOF
echo 'int get(void); int use(void) { return get() + 1; }' > u.c
gcc -O2 -fPIC -c f.c u.c
link() { gcc -B/usr/lib/llvm-19/bin -fuse-ld=lld -shared -Wl,-z,now,-soname,out "$@"; }
link f.o u.o -o a/out
link u.o f.o -o b/out
echo 'int use(void); int main(void) { __builtin_printf("%d", use()); }' > m.c
gcc m.c a/out -o run
[ "$(LD_LIBRARY_PATH=a ./run)" != "$(LD_LIBRARY_PATH=b ./run || true)" ]
