#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two members make `handler` a weak alias of their own global function, which clang writes as its default."}
cat > u.c <<'E'
int NAME(void) { return N; }
int handler(void) __attribute__((weak, alias(TEXT)));
E
echo 'int one(void), two(void), handler(void); int (*table[])(void) = {handler, one, two}; int start(void) { return table[0](); }' > m.c
cc="clang --target=x86_64-w64-mingw32 -O2 -c"
$cc -DNAME=one '-DTEXT="one"' -DN=1 u.c -o one.o; $cc -DNAME=two '-DTEXT="two"' -DN=2 u.c -o two.o; $cc m.c
x86_64-w64-mingw32-ar rcsD a/out one.o two.o
x86_64-w64-mingw32-ar rcsD b/out two.o one.o
