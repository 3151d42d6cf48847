#!/bin/bash
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"

# Two methods trade slots in a relative vtable, and their units trade places. The first argument is a member of an earlier base.
methods() {
    units '#include "thing.h"
int Thing::NAME() { return VALUE; }'
    echo "struct Big { virtual int size(); $1 }; struct Face { virtual int ONE() { return 0; } virtual int TWO() { return 0; } };
struct Thing : ${1:+Big,} Face { virtual void key(); int left() override; int right() override; };" > thing.h
    echo '#include "thing.h"
int Big::size() { return 1; } void Thing::key() {}
__attribute__((noinline)) int first(Face *face) { return face->ONE(); }
Thing thing{};
int main() { return first(&thing); }' > main.c
    local compile=(clang-19 "${@:2}" -x c++ -O2 -fno-rtti -fexperimental-relative-c++-abi-vtables -w main.c)
    "${compile[@]}" -DONE=left -DTWO=right left.c right.c -o a/out
    "${compile[@]}" -DONE=right -DTWO=left right.c left.c -o b/out
}
