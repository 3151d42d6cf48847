#!/bin/bash
# {"verdict": ["ordering"], "why": "gcc puts a call site in the abstract description of an inline function, of which another unit's copy survives"}
for n in 1 2; do
    printf '#include <memory>\nvoid use(int *);\nvoid run%s(int x) { auto p = std::make_shared<int>(x), q = p; use(p.get()); p.reset(); use(q.get()); }\n' $n > unit$n.cc
done
echo 'void use(int *) {} int main() {}' > main.cc
g++ -O2 -g -c main.cc unit1.cc unit2.cc
g++ -fuse-ld=gold main.o unit1.o unit2.o -o a/out
g++ -fuse-ld=gold main.o unit2.o unit1.o -o b/out
