#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "functions that emit a table from inline assembly change places"}
cat > m.c <<'E'
int printf(const char *, ...);
extern const int __start_marks[];
#define MARK(name, n) void name(void) { __asm__(".pushsection marks, \"a\"; .long " #n "; .popsection"); }
#ifdef SWAP
MARK(two, 2) MARK(one, 1)
#else
MARK(one, 1) MARK(two, 2)
#endif
int main(void) { printf("%d", __start_marks[0]); }
E
clang-19 -S -emit-llvm m.c -o a/out
clang-19 -S -emit-llvm -DSWAP m.c -o b/out
for side in a b; do clang-19 -x ir $side/out -o $side/app; done
[ "$(a/app)" != "$(b/app)" ]
