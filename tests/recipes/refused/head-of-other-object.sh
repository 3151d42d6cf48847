#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "a field of another object is read, whose owners take only the addresses behind the pointer to the vtable"}
# shellcheck source=tests/recipes/refused/three-owners.bash
. "$(dirname "$0")/three-owners.bash"
echo 'struct counter { long first = 0, second = 0, third = 0; virtual long add(long by) { first += by; return third += by; } }; extern counter red, blue;' > shared.h
three_owners 'red blue green' 'blue green red' \
    'counter ONE; long step(long i) { return ONE.add(STEP + i) + *(long *)hide(&ONE.first); }' \
    'return *(long *)hide(&ONE.third);' clang++-19 -xc++ -O2 -s
[ "$(a/out)" != "$(b/out)" ]
