#!/bin/bash
# {"verdict": ["ordering"], "why": "unoptimized code jumps to the end of its function after a call that does not return"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
echo 'void work(int); struct guard { ~guard(); };' > x.cc
for n in 1 2 3 4 5 6; do echo "void f$n() { try { work($n); } catch (...) { guard g; work(0); throw; } }"; done >> x.cc
shuffle clang++-19 -O0 -fPIC -shared x.cc
