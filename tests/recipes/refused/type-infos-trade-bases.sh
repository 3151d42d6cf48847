#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two classes exchange their bases, whose descriptions nothing else uses, beside unused descriptions that change places"}
cat > x.cc <<'E'
#include <cstdio>
#include <cxxabi.h>
#include <typeinfo>
struct P { int p; }; struct Q { int q; };
struct X : ONE {}; struct Y : OTHER {};
[[gnu::noinline]] void show(const std::type_info &it) {
  puts(static_cast<const abi::__si_class_type_info &>(it).__base_type->name());
}
int main() { show(typeid(X)); show(typeid(Y)); }
E
cat > 1.cc <<'E'
struct Unused { virtual void f(); }; void Unused::f() {}
E
cat > 2.cc <<'E'
struct Spare { virtual int g(); }; int Spare::g() { return 2; }
E
g++ -O2 -s -DONE=P -DOTHER=Q x.cc 1.cc 2.cc -o a/out
g++ -O2 -s -DONE=Q -DOTHER=P x.cc 2.cc 1.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
