#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base of another table is indexed only in the arms of a jump table, and the two tables trade places while a virtual function moves"}
cat > x.cc <<'E'
#include <cstdio>
struct Base { virtual int id() { return 0; } };
template <int K> struct T : Base { static inline int tab[8] = {K * 7}; int id() override { return K; } };
int before[64] = {1};
[[gnu::noipa]] long run(const char *op, long i) {
  for (long r = 0;; i++) switch (*op++) {
    case 0: return r;
    case 1: r += T<ONE>::tab[i - 48]; break;
    case 2: r *= 3; break;
    case 3: r ^= T<ONE>::tab[i - 48]; break;
    case 4: r -= 7; break;
    case 5: r <<= 1; break;
    case 6: r = -r; break;
  }
}
int *volatile cur;
Base *volatile object;
int main() { cur = T<2>::tab; cur = T<1>::tab; object = new T<1>; object = new T<2>; printf("%ld\n", run("\1", 48)); }
E
g++ -std=c++17 -O2 -DONE=1 x.cc -o a/out
g++ -std=c++17 -O2 -DONE=2 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
