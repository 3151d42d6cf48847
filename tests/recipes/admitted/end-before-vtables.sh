#!/bin/bash
# {"verdict": ["ordering"], "why": "a pointer to the end of a table leads to the start of another vtable on each side"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
echo 'const char *const words[] = {"if", "else"}; const char *const *words_end = words + 2; int main() {}' > x.cc
for n in {1..40}; do echo "struct shape$n { virtual int sides(); }; int shape$n::sides() { return $n; }"; done >> x.cc
shuffle clang++-19 -O2 -fno-rtti x.cc
