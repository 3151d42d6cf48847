#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two virtual functions exchange slots in a relative vtable, whose offsets are compared as bytes while their targets move"}
cat > x.cc <<'E'
struct S { virtual int P(); virtual int Q(); };
#define body_yes 1
#define body_no 2
#define CAT(n) body_##n
#define DEF(n) int S::n() { return CAT(n); }
DEF(P) DEF(Q)
extern "C" S *make() { static S s; return &s; }
E
printf '#include <stdio.h>\nstruct S { virtual int yes(); virtual int no(); }; extern "C" S *make(); int main(){ printf("%%d\\n", make()->yes()); }\n' > m.cc
f="clang++-19 -O2 -fno-rtti -fexperimental-relative-c++-abi-vtables -fuse-ld=lld"
sed 's/extern "C"/extern "C" __attribute__((visibility("default")))/' -i x.cc
$f -fPIC -shared -fvisibility=hidden -DP=yes -DQ=no x.cc -o a/out -Wl,-soname,out; $f -fPIC -shared -fvisibility=hidden -DP=no -DQ=yes x.cc -o b/out -Wl,-soname,out
$f m.cc a/out -o m; for s in a b; do echo $s: $(LD_LIBRARY_PATH=$s ./m); done
