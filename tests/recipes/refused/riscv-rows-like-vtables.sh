#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two rows of an indexed table that read as vtables are exchanged"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
cat > x.cc <<'E'
#include <cstdio>
#include <typeinfo>
struct X { static void run() { puts("x"); } };
struct Y { static void run() { printf("yy %d!\n", 1); } };
struct Z { static void run() { printf("zzz %d %d\n", 2, 3); } };
struct Row { long flags; const std::type_info *type; void (*run)(); };
#define ROW(T) {0, &typeid(T), T::run}
const Row rows[] = {ROW(X), ROW(ONE), ROW(TWO)};
int main(int n, char **) { rows[n].run(); }
E
riscv64-linux-gnu-g++ -w -O2 -s -DONE=Y -DTWO=Z x.cc -o a/out
riscv64-linux-gnu-g++ -w -O2 -s -DONE=Z -DTWO=Y x.cc -o b/out
differ riscv64
