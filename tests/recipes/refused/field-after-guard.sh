#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the fields of a guarded static change places, and only a callee reads them by their offsets"}
cat > x.cpp <<'E'
struct Pair { long id, ONE, TWO; };
[[gnu::noipa]] long make(long n) { return n; }
[[gnu::noipa]] long second(const Pair *it) { return reinterpret_cast<const long *>(it)[1]; }
static Pair build() { Pair it; it.id = make(1); it.red = make(3); it.blue = make(20); return it; }
int main() { static Pair pair = build(); __builtin_printf("%ld", second(&pair)); }
E
g++ -O2 -s -DONE=red -DTWO=blue x.cpp -o a/out
g++ -O2 -s -DONE=blue -DTWO=red x.cpp -o b/out
[ "$(a/out)" != "$(b/out)" ]
