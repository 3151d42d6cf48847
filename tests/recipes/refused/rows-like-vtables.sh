#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows of a zero, a typeid and a function read as vtables, and are exchanged"}
cat > rows.cc <<'E'
#include <cstdio>
#include <typeinfo>
void f() { puts("f"); } void g() { printf("%d\n", 1); } void h() { printf("%d%d\n", 2, 3); }
struct X {}; struct Y {}; struct Z {};
struct Row { long flags; const std::type_info *type; void (*run)(); };
#if A
const Row rows[] = {{0, &typeid(X), f}, {0, &typeid(Y), g}, {0, &typeid(Z), h}};
#else
const Row rows[] = {{0, &typeid(X), f}, {0, &typeid(Z), h}, {0, &typeid(Y), g}};
#endif
int main(int n, char **) { rows[n].run(); }
E
g++ -O2 -s rows.cc -DA=1 -o a/out
g++ -O2 -s rows.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
