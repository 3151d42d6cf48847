#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a new link order runs a resolver before the slot that it reads is filled"}
echo 'int level = 1;' > level.c
cat > f.c <<'E'
extern int level;
static int slow(void) { return 1; } static int fast(void) { return 2; }
static void *pick(void) { return level ? fast : slow; }
int work(void) __attribute__((ifunc("pick")));
E
echo 'int work(void); int (*const hook)(void) = work;' > hook.c
echo '#include <stdio.h>
extern int (*const hook)(void); int main(void) { printf("%d", hook()); }' > m.c
gcc -O2 -fPIC -c level.c f.c hook.c m.c
gcc -shared -fuse-ld=lld level.o f.o hook.o -o a/out
gcc -shared -fuse-ld=lld hook.o f.o level.o -o b/out
for s in a b; do gcc m.o "$PWD/$s/out" -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
