#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "rows of an exported table that look like vtables trade places"}
# shellcheck source=tests/recipes/refused/mach-o-units.bash
. "$(dirname "$0")/mach-o-units.bash"
cat > x.cc <<'E'
namespace std { class type_info { virtual ~type_info(); const char *name; }; }
struct X {}; struct Y {}; struct Z {};
int k; void f() { k = 7; } void g() { k++; } void h() { k--; }
struct Row { long flags; const std::type_info *type; void (*run)(); };
#define ROW(T, f) {0, &typeid(T), f}
#ifndef EDIT
extern const Row rows[] = {ROW(X, f), ROW(Y, g), ROW(Z, h)};
#else
extern const Row rows[] = {ROW(X, f), ROW(Z, h), ROW(Y, g)};
#endif
E
library a arm64 1.c 2.c x.cc 3.c 4.c
library b arm64 -DEDIT 4.c 3.c x.cc 2.c 1.c
