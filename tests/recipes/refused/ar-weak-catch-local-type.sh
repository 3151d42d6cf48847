#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two weak copies each catch their own member's local type, whose type_info is equal but for its address"}
cat > u.cc <<'E'
namespace { struct Failure {}; }
void work();
__attribute__((weak)) int guard() { try { work(); } catch (Failure &) { return 1; } catch (...) { return 2; } return 0; }
#ifdef WORK
__attribute__((noipa)) void work() { throw Failure(); }
#endif
E
cc="g++ -O1 -fno-pie -ffunction-sections -fdata-sections -c u.cc"
$cc -DWORK -o u1.o; $cc -o u2.o
ar rcsD a/out u1.o u2.o; ar rcsD b/out u2.o u1.o
echo 'int guard(); int main() { __builtin_printf("%d", guard()); }' > m.cc
for s in a b; do g++ -no-pie m.cc $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
