#!/bin/bash
# {"verdict": ["ordering"], "why": "a landing pad follows a call that does not return, and uses the page of a guard variable"}
for n in 1 2 3 4; do
    echo "struct thing { thing(char *); ~thing(); }; char pad${n}[$n * 40] = {1};
    thing &get$n() { char name[20] = \"$n\"; static thing one(name); static thing two(name + 1); return two; }" > x$n.cc
done
aarch64-linux-gnu-g++ -O2 -fPIC -fvisibility=hidden -fstack-protector-strong -c x?.cc
aarch64-linux-gnu-g++ -shared x{1,2,3,4}.o -o a/out
aarch64-linux-gnu-g++ -shared x{4,3,2,1}.o -o b/out
