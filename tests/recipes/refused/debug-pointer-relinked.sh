#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger computes leads to another variable, which the new link order put in the place of the first"}
cat > x.c <<'E'
int left = 1, right = 2;
__attribute__((noinline)) int run(int x) {
  int *p = &ONE;
  return x + 1;
}
int main(int n, char **v) { return run(n) + left - right; }
E
echo 'int other = 3;' > y.c
gcc -O2 -g -DONE=left x.c y.c -o a/out
gcc -O2 -g -DONE=right y.c x.c -o b/out
show() { gdb -batch -nx -ex 'break run' -ex run -ex 'print *p' $1 2>&1 | tail -1; }
show a/out; show b/out
[ "$(show a/out)" != "$(show b/out)" ]
