#!/bin/bash
# Rows that have the form of vtables.
cat > rows.h <<'E'
namespace std { class type_info { virtual ~type_info(); const char *name; }; }
struct X {}; struct Y {}; struct Z {};
int k; void f() { k = 7; } void g() { k++; } void h() { k--; }
struct Row { long flags; const std::type_info *type; void (*run)(); };
#define ROW(T, f) {0, &typeid(T), f}
E
