#!/bin/bash
# {"verdict": ["ordering"], "program": "same", "why": "the description of a pointer type ends in a zero and a pointer, as the head of a vtable does"}
for name in Cat Dog; do
  echo "struct $name { virtual ~$name() {} }; struct Young$name : $name {};
    void call$name(int n) { if (n) throw new $name; throw Young$name(); }" > $name.cc
done
echo 'void callCat(int), callDog(int); int main(int n, char **) { try { callCat(n); callDog(n); } catch (...) {} }' > main.cc
g++ -O2 -c Cat.cc Dog.cc main.cc
link() { clang++ -fuse-ld=lld -s "-Wl,--shuffle-sections=.data.rel.ro*=$1" "-Wl,--shuffle-sections=.text*=$1" Cat.o Dog.o main.o -o "$2"; }
link 1 a/out
link 5 b/out
