#!/bin/bash
# {"verdict": ["ordering"], "why": "code stores the end of a vtable, which is the start of another on each side"}
# shellcheck source=tests/recipes/rules/bare-vtable.bash
. "$(dirname "$0")/../rules/bare-vtable.bash"
cat >> hull.cpp <<'E'
struct Warm { virtual int heat(); };
struct Cold { virtual int heat(); };
int Warm::heat() { return 1; }
int Cold::heat() { return 2; }
int main() {}
E
g++ -O2 -fdata-sections -c hull.cpp
for pair in a:Warm:Cold b:Cold:Warm; do
    IFS=: read -r side first second <<< "$pair"
    printf '%s\n' _ZTV4Hull "_ZTV4$first" "_ZTV4$second" > order
    clang++ hull.o -fuse-ld=lld -Wl,--symbol-ordering-file=order -o "$side/out"
done
