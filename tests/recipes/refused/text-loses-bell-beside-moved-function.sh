#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the message of another instance lacks the bell, which the linker had shared with another string, while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static constexpr const char *text = K == 1 ? "done\a" : "done"; int id() override { return K; } };
Base *volatile object;
[[gnu::noinline]] void check() { puts("\a"); puts(T<ONE>::text); }
int main() { check(); object = new T<1>; object = new T<2>; }
E
g++ -std=c++17 -O2 -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
