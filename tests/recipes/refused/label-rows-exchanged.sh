#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows that begin with a label pass for the tables of switches, and change places"}
cat > x.c <<'E'
#include <stdio.h>
enum { END, ORDER };
struct op { void *label; long cost; };
__attribute__((noinline)) const struct op *nth(const struct op *ops, int i) { return ops + i; }
__attribute__((noinline)) void note(const struct op *op) { printf("%ld ", op->cost); }
__attribute__((noinline)) long run(int i, long x) {
  static const struct op ops[] = {[END] = {&&end, 1}, [ADD] = {&&add, 5}, [MUL] = {&&mul, 7}};
  note(&ops[ADD]); note(&ops[MUL]);
  goto *nth(ops, i)->label;
add: return x + 5;
mul: return x * 7;
end: return x;
}
int main(int n, char **v) { printf("%ld\n", run(n, n + 2)); }
E
gcc -O2 -s -DORDER=ADD,MUL x.c -o a/out
gcc -O2 -s -DORDER=MUL,ADD x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
