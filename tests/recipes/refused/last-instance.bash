#!/bin/bash
# `build STORAGE USE` reads the end of one instance's table on each side, which also moves a virtual function.
build() {
    cat > x.cc <<E
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static $1 int tab[4] = {K, K + 1, K * 7, 3}; int id() override { return K; } };
[[gnu::noinline]] int back(const int *end) { return end[-1] * 3 + end[-2]; }
$2
const int *volatile cur;
Base *volatile object;
int main() { cur = T<2>::tab; cur = T<1>::tab; object = new T<1>; object = new T<2>; printf("%d\n", check()); }
E
    g++ -std=c++17 -O2 -DONE=1 x.cc -o a/out
    g++ -std=c++17 -O2 -DONE=2 x.cc -o b/out
    [ "$(a/out)" != "$(b/out)" ]
}
