#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two classes trade bases, so their vtables trade places in the range that CFI checks"}
cat > x.cc <<'X'
struct Base { virtual int f() { return 1; } };
struct Left : Base { int f() override { return 2; } };
struct Right : Base { int f() override { return 3; } };
struct P : A { int f() override { return 20; } };
struct Q : B { int f() override { return 300; } };
Base o; Left l; Right r; P p; Q q;
Base *volatile all[] = {&o, &p, &q, &l, &r};
int main(int n, char **) { __builtin_printf("%d %d %d\n", all[n]->f(), static_cast<Left *>(all[n])->f(), static_cast<Right *>(all[n + 1])->f()); }
X
build() { clang++-19 -O2 -flto=thin -fno-rtti -fvisibility=hidden -fsanitize=cfi-vcall -fno-sanitize-ignorelist -fuse-ld=lld x.cc "$@"; }
build -DA=Left -DB=Right -o a/out
build -DA=Right -DB=Left -o b/out
run() { "$1/out" || echo trapped; }
[ "$(run a)" != "$(run b)" ]
