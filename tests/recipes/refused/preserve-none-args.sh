#!/bin/bash
# {"verdict": ["semantic", "unknown"], "flags": ["--strict"], "program": "differs", "why": "A preserve_none callee takes its arguments in r12 and r13, so sub(a,b) became sub(b,a)"}
cat > x.c <<'E'
__attribute__((preserve_none)) long sub(long a, long b);
long f(long a, long b) { return sub(ARGS); }
E
printf '#include <stdio.h>\n__attribute__((preserve_none)) long sub(long a, long b) { return a - b; }\nlong f(long,long); int main(void){ printf("%%ld\\n", f(5,3)); }\n' > m.c
clang-19 -O2 -DARGS=a,b -c x.c -o a/out; clang-19 -O2 -DARGS=b,a -c x.c -o b/out
for s in a b; do clang-19 -O2 m.c $s/out -o $s/prog; echo $s: $($s/prog); done
