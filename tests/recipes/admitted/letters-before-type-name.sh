#!/bin/bash
# {"verdict": ["ordering"], "why": "an alphabet with no terminator runs into the name of another type on each side"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
cat > x.cc <<'E'
static const char units[4] = {'K', 'M', 'G', 'T'};
char unit(int i) { return units[i]; }
int main() {}
E
for n in {1..40}; do echo "struct shape$n { virtual int sides(); }; int shape$n::sides() { return $n; }"; done >> x.cc
shuffle clang++-19 -O2 -s x.cc
