#!/bin/bash
# {"verdict": ["ordering"], "why": "the address of a guard is taken, and the nameless variables after it change places"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
{
    echo 'long make(long); int main(int n, char **) { long sum = 0;'
    for n in {1..6}; do echo "static long value$n = make($n); sum += value$n * (n + $n);"; done
    echo 'return sum; } [[gnu::noipa]] long make(long n) { return n; }'
    for n in {1..40}; do echo "int plain$n(int i) { return i * $n + 77; }"; done
} > x.cpp
shuffle g++ -O2 -s x.cpp
