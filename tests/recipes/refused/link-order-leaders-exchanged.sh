#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two functions change places, and a linker sorts the entries that follow them alike"}
cat > u.c <<'X'
#define STEP(n) void n(void) {} 
#define LIST(n) __asm__(".pushsection steps,\"ao\",@progbits," #n "\n.ascii \"" #n " \"\n.popsection");
#ifdef A
STEP(one) STEP(two)
#else
STEP(two) STEP(one)
#endif
void list(void) { LIST(one) LIST(two) }
X
cat > m.c <<'X'
#include <stdio.h>
extern char __start_steps[], __stop_steps[];
int main(void) { printf("%.*s\n", (int)(__stop_steps - __start_steps), __start_steps); }
X
clang-19 -O1 -ffunction-sections -DA -c u.c -o a/out; clang-19 -O1 -ffunction-sections -c u.c -o b/out
run() { clang-19 -fuse-ld=lld m.c "$1/out" -o program && ./program; }
[ "$(run a)" != "$(run b)" ]
