#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer leads into the table of another instance, and the two trade places across 8,000 bytes, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static inline int tab[K == 3 ? 2000 : 4] = {1, K * 7}; int id() override { return K; } };
Base *volatile object;
[[gnu::noipa]] int *second() { return T<ONE>::tab + 1; }
int *big() { return T<3>::tab; }
int *volatile cur;
int main() { cur = T<2>::tab; cur = T<1>::tab; object = new T<1>; object = new T<2>; printf("%d\n", *second()); }
E
g++ -std=c++17 -O2 -fno-pie -no-pie -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -fno-pie -no-pie -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
