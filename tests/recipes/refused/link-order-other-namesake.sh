#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "an entry follows another section of one name, and is collected with that"}
cat > u.c <<'X'
void one(void) {}
void two(void) {}
void list(void) { __asm__(".pushsection steps,\"ao\",@progbits," OWNER "\n.ascii \"entry\"\n.popsection"); }
X
cat > m.c <<'X'
#include <stdio.h>
extern char __start_steps[] __attribute__((weak)), __stop_steps[] __attribute__((weak));
void one(void);
int main(void) { one(); printf("[%.*s]\n", (int)(__stop_steps - __start_steps), __start_steps); }
X
F="-O1 -ffunction-sections -fno-unique-section-names"
clang-19 $F -DOWNER='"one"' -c u.c -o a/out; clang-19 $F -DOWNER='"two"' -c u.c -o b/out
run() { clang-19 -fuse-ld=lld -Wl,--gc-sections m.c "$1/out" -o program && ./program; }
[ "$(run a)" != "$(run b)" ]
