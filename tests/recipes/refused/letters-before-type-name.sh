#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string that ends in the name of a type ends in another one, with a new link order"}
cat > x.cc <<'E'
#include <cstdio>
#include <typeinfo>
namespace { struct red { virtual ~red() {} }; struct tan { virtual ~tan() {} }; }
int main() { puts("kind:N12_GLOBAL__N_13" KIND "E"); return typeid(red).name()[17] + typeid(tan).name()[17] + !new red + !new tan == 0; }
E
for n in 1 2 3 4 5 6; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.cc; done
build() { clang++-19 -O2 -s -fmerge-all-constants -fuse-ld=lld -Wl,-O2 "$@"; }
build -DKIND='"red"' x.cc y{1,2,3,4,5,6}.cc -o a/out
build -DKIND='"tan"' y{6,5,4,3,2,1}.cc x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
