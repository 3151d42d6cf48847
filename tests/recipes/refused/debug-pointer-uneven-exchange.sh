#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger computes leads to another array of another size, which took the place of the first"}
cat > x.c <<'E'
#define DEFINE(name) int name[sizeof #name * 8] = {sizeof #name};
#define X(name) DEFINE(name)
#define ALL X(OTHER) X(ONE)
ALL
int spare[8] = {9};
__attribute__((noinline)) int run(int x) {
  int *p = ONE;
  return x + 1;
}
int main(int n, char **v) { return run(n) + left[0] - right[0]; }
E
gcc -O2 -g -DONE=left -DOTHER=right x.c -o a/out
gcc -O2 -g -DONE=right -DOTHER=left x.c -o b/out
shown() { gdb -nx -batch -ex 'break run' -ex run -ex 'print *p' "$1" 2>&1 | grep '^.1 = '; }
a=$(shown a/out)
b=$(shown b/out)
[ "$a" != "$b" ]
