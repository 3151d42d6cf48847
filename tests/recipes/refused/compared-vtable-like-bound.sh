#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a dynamic_cast names another final class, and the compared vtable address passes for the bound of a list that the function walks"}
cat > x.cc <<'X'
#include <cstdio>
struct Shape { virtual int sides() const = 0; };
struct Square final : Shape { int sides() const override { return 4; } };
struct Triangle final : Shape { int sides() const override { return 3; } };
extern const char *const names[];
[[gnu::noinline]] int show(Shape *s) {
  if (!dynamic_cast<K *>(s)) return 0;
  for (auto p = names; *p; p++) puts(*p);
  return 1;
}
const char *const names[] = {"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", nullptr};
int main(int n, char **) { Square a; Triangle b; a.sides(); printf("%d\n", show(n > 1 ? (Shape *)&a : &b)); }
X
clang++-19 -Os -DK=Square x.cc -o a/out
clang++-19 -Os -DK=Triangle x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
