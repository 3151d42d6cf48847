#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a field of another nameless object is written, by an offset from a vtable pointer that both have"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
echo 'struct Counter { long a = 0, b = 0, c = 0; virtual long add(long n) { a += n; b += 2 * n; return c += n; } };' > counter.h
echo 'Counter red; long add_red() { return red.add(3); }' > red.cpp
echo 'Counter blue; long add_blue() { return blue.add(20); }' > blue.cpp
echo 'extern Counter ONE; void reset() { ONE.c = 4; }' > reset.cpp
echo 'long add_red(), add_blue(); void reset(); int main() { reset(); __builtin_printf("%ld %ld", add_red(), add_blue()); }' > main.cpp
gcc -O2 -c "${forward[@]}"
clang++-19 -O2 -s -include counter.h -DONE=red main.cpp reset.cpp red.cpp blue.cpp "${forward[@]/.c/.o}" -o a/out
clang++-19 -O2 -s -include counter.h -DONE=blue main.cpp reset.cpp blue.cpp red.cpp "${backward[@]/.c/.o}" -o b/out
[ "$(a/out)" != "$(b/out)" ]
