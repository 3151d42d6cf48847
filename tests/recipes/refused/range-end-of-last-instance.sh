#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a range covers the table of another instance, which is emitted last in the place of the first, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static inline int tab[4] = {K, K + 1, K * 7, 3}; int id() override { return K; } };
[[gnu::noinline]] int sum(const int *b, const int *e) { int s = 0; while (b != e) s = s * 3 + *b++; return s; }
[[gnu::noinline]] int check() { return sum(T<ONE>::tab, T<ONE>::tab + 4); }
int *volatile cur;
Base *volatile object;
int main() { cur = T<1>::tab; cur = T<2>::tab; object = new T<1>; object = new T<2>; printf("%d\n", check()); }
E
g++ -std=c++17 -O1 -DONE=1 x.cc -o a/out
g++ -std=c++17 -O1 -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
