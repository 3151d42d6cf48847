#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "digits index the text of another instance, and the two strings trade places while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
namespace {
template <int K> struct T : Base { static constexpr const char *text = K == 1 ? "abcd" : "wxyz"; int id() override { return K; } };
}
[[gnu::noinline]] int letter(long digit) { return T<ONE>::text[digit - '0']; }
const char *volatile cur;
Base *volatile object;
template <int K> [[gnu::noinline]] void use() { cur = T<K>::text; object = new T<K>; }
int main(int argc, char **) { use<2>(); use<1>(); printf("%c\n", letter('0' + argc)); }
E
g++ -std=c++17 -O2 -fno-pie -no-pie -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -fno-pie -no-pie -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
