#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two members hold COMDAT copies with different bodies and the linker takes the first: 1111 against 2222"}

# One template, instantiated in two members under different macros (NDEBUG, -mavx2 and the like).
cat > t.cpp <<'E'
template <class T> T limit() { return LIMIT; }
template int limit<int>();
E
echo '#include <cstdio>
template <class T> T limit(); int main() { std::printf("%d", limit<int>()); }' > main.cpp
g++ -O2 -DLIMIT=1111 -c t.cpp -o one.o; g++ -O2 -DLIMIT=2222 -c t.cpp -o two.o; g++ -c main.cpp
ar rcD a/out one.o two.o; ar rcD b/out two.o one.o
for s in a b; do gcc main.o $s/out -o $s/prog; echo "$s prints $($s/prog)"; done
