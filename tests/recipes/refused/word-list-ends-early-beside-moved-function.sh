#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the list of words of another instance has an empty word, which ends it early, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
#include <cstring>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static constexpr const char *list = K == 1 ? "red\0green\0" : "red\0\0green\0"; int id() override { return K; } };
Base *volatile object;
[[gnu::noipa]] void show(const char *p) { for (; *p; p += strlen(p) + 1) printf("[%s]", p); }
[[gnu::noinline]] void check() { show(T<ONE>::list); }
int main() { check(); object = new T<1>; object = new T<2>; }
E
g++ -std=c++17 -O2 -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
