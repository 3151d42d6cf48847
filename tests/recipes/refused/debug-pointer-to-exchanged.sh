#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger computes leads to another variable, which took the place of the first"}
cat > x.c <<'E'
#define DEFINE(name) int name = sizeof #name;
#define X(name) DEFINE(name)
#define ALL X(ONE) X(OTHER)
ALL
__attribute__((noinline)) int run(int x) {
  int *p = &ONE;
  return x + 1;
}
int main(int n, char **v) { return run(n) + left - right; }
E
gcc -O2 -g -DONE=left -DOTHER=right x.c -o a/out
gcc -O2 -g -DONE=right -DOTHER=left x.c -o b/out
show() { gdb -batch -nx -ex 'break run' -ex run -ex 'print p' -ex 'print *p' $1 2>&1 | tail -2; }
show a/out; show b/out
[ "$(show a/out)" != "$(show b/out)" ]
