#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the table of another instance has a blank row, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Item { char name[12]; int value; };
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static const Item *menu() {
  static const Item plain[] = {{"one", 0}, {"two", 0}, {"end", -1}}, spaced[] = {{"one", 0}, {"", 0}, {"two", 0}, {"end", -1}};
  return K == 1 ? plain : spaced;
} int id() override { return K; } };
Base *volatile object;
[[gnu::noipa]] void show(const Item *p) { for (; p->value >= 0; p++) printf("[%s]", p->name); }
[[gnu::noinline]] void check() { show(T<ONE>::menu()); }
int main() { check(); object = new T<1>; object = new T<2>; }
E
g++ -std=c++17 -O2 -s -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -s -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
