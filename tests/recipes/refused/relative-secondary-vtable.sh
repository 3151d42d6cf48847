#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the secondary relative vtable keeps its bytes, and its entries lead to other functions"}
cat > relv.cc <<'E'
int puts(const char *) asm("puts");
struct L { virtual void l() { puts("l"); } };
struct M {
#if A
  virtual void f() { puts("f"); } virtual void g() { puts("g"); }
#define FIRST f
#else
  virtual void g() { puts("g"); } virtual void f() { puts("f"); }
#define FIRST g
#endif
};
struct D : L, M {} d;
M *volatile m = &d;
int main() { m->FIRST(); }
E
clang++-19 -O2 -fexperimental-relative-c++-abi-vtables -fno-rtti relv.cc -DA=1 -o a/out
clang++-19 -O2 -fexperimental-relative-c++-abi-vtables -fno-rtti relv.cc -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
