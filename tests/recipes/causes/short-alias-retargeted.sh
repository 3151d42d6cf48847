#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "An alias with the shortest name goes to another function, and so does a pointer. Neither function changes.", "names": ["chosen", "value of symbol step"], "avoids": ["only in"], "most": 2}
cat > x.c <<'E'
int increment(int x) { return x + 1; }
int quintuple(int x) { return x * 5; }
int step(int) __attribute__((alias(TEXT)));
int (*const chosen)(int) = NAME;
E
x86_64-w64-mingw32-gcc -O2 -DNAME=increment '-DTEXT="increment"' -c x.c -o a/out
x86_64-w64-mingw32-gcc -O2 -DNAME=quintuple '-DTEXT="quintuple"' -c x.c -o b/out
