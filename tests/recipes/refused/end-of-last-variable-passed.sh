#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a callee gets the end of the table of another instance, which is emitted last in its section in the place of the first, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static inline int tab[4] = {K, K + 1, K * 7, 3}; int id() override { return K; } };
[[gnu::noinline]] int back(const int *end) { return end[-1] * 3 + end[-2]; }
[[gnu::noinline]] int check() { return back(T<ONE>::tab + 4); }
const int *volatile cur;
Base *volatile object;
int main() { cur = T<2>::tab; cur = T<1>::tab; object = new T<1>; object = new T<2>; printf("%d\n", check()); }
E
g++ -std=c++17 -O2 -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
