#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger sees leads to another element, while two definitions change places"}
cat > x.c <<'E'
#define STEPS int steps[4] = {1, 2, 3, 4};
#define SPARE int spare[2] = {5, 6};
ORDER
__attribute__((noinline)) int run(int x) {
  int *p = &steps[AT];
  return x + 1;
}
int main(int n, char **v) { return run(n) + steps[n] + spare[0]; }
E
gcc -O2 -g '-DORDER=STEPS SPARE' -DAT=0 x.c -o a/out
gcc -O2 -g '-DORDER=SPARE STEPS' -DAT=2 x.c -o b/out
show() { gdb -batch -nx -ex 'break run' -ex run -ex 'print *p' "$1" 2>&1 | tail -1; }
[ "$(show a/out)" != "$(show b/out)" ]
