#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two lanes of a vector constant are exchanged, and gcc's scalars are aliases into it"}
cat > lane.c <<'E'
int printf(const char *, ...);
#define N __attribute__((noipa))
typedef float V __attribute__((vector_size(16)));
N V scale(V v) { return v * (V){1.5f, A ? 2.5f : 3.5f, A ? 3.5f : 2.5f, 4.5f}; }
N float f(float x) { return x * 2.5f; }
N float g(float x) { return x + 3.5f; }
N float h(float x) { return x - 4.5f; }
int main(void) { printf("%g\n", scale((V){1, 1, 1, 1})[1]); }
E
gcc -O2 lane.c -DA=1 -o a/out
gcc -O2 lane.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
