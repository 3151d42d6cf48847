#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a condition is negated and its arms exchanged. The assembly of each adds to a table, which then has another order"}
cat > x.c <<'E'
#define ENTRY(n) __asm__ volatile(".pushsection steps, \"a\"\n.byte " #n "\n.popsection")
extern const char __start_steps[];
int main(int count, char **words) {
#if A
  if (count) ENTRY(1); else ENTRY(2);
#else
  if (!count) ENTRY(2); else ENTRY(1);
#endif
  __builtin_printf("%d", __start_steps[0]);
}
E
clang-19 -S -emit-llvm -DA=1 x.c -o a/out
clang-19 -S -emit-llvm -DA=0 x.c -o b/out
for s in a b; do clang-19 -x ir $s/out -o $s/prog; done
[ "$(a/prog)" != "$(b/prog)" ]
