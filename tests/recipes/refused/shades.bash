#!/bin/bash
# shellcheck source=tests/recipes/rules/bare-vtable.bash
. "$(dirname "$0")/../rules/bare-vtable.bash"
cat >> hull.cpp <<'E'
#include <cstdio>
struct Shade { virtual int heat() = 0; };
struct Warm : Shade { int heat() override; };
struct Cold : Shade { int heat() override; };
int Warm::heat() { return 1; }
int Cold::heat() { return 2; }
__attribute__((noinline)) void show(Shade *shade) { printf("%d", shade->heat()); }
int main() { show(new SHADE); }
E
# `link FLAG` makes another class on each side, and puts its vtable after that of Hull.
link() {
    for pair in a:Warm:Cold b:Cold:Warm; do
        IFS=: read -r side first second <<< "$pair"
        printf '%s\n' _ZTV4Hull "_ZTV4$first" "_ZTV4$second" > order
        clang++ -O1 -fPIC -fdata-sections -DSHADE="$first" hull.cpp -fuse-ld=lld -Wl,--symbol-ordering-file=order,"$1" -o "$side/out"
    done
}
