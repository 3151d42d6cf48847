#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger sees leads to another element, and the array moves by as much"}
cat > x.c <<'E'
int steps[3] = {1, 2, 3};
__attribute__((noinline)) int run(int x) {
  int *p = &steps[AT];
  return x + 1;
}
int main(int n, char **v) { return run(n) + steps[n]; }
E
echo 'int other = 3, more = 4;' > y.c
gcc -O2 -g -DAT=2 x.c y.c -o a/out
gcc -O2 -g -DAT=0 y.c x.c -o b/out
show() { gdb -batch -nx -ex 'break run' -ex run -ex 'print *p' "$1" 2>&1 | tail -1; }
[ "$(show a/out)" != "$(show b/out)" ]
