#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger computes leads to another table, and each is the first of its section"}
cat > x.c <<'E'
#define DEFINE(name) int *const name[2] = {&name##_count};
#define X(name) DEFINE(name)
#define ALL X(OTHER) X(ONE)
int left_count = 1, right_count = 2;
ALL
__attribute__((noinline)) int run(int x) {
  int *const *p = ONE;
  return x + 1;
}
int main(int n, char **v) { return run(n) + !left[n] - !right[n]; }
E
gcc -O2 -g -DONE=left -DOTHER=right x.c -o a/out
gcc -O2 -g -DONE=right -DOTHER=left x.c -o b/out
shown() { gdb -nx -batch -ex 'break run' -ex run -ex 'print **p' "$1" 2>&1 | grep '^.1 = '; }
a=$(shown a/out)
b=$(shown b/out)
[ "$a" != "$b" ]
