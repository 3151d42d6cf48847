#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a handler catches another unit's type of the same name in an unnamed namespace, and their type_infos pass for equal constants"}
cat > u1.cc <<'E'
namespace { struct E {}; }
[[gnu::noinline]] void throw1() { throw E(); }
[[gnu::always_inline]] bool guard1(void (*f)()) { try { f(); } catch (E &) { return true; } catch (...) {} return false; }
E
cat > u2.cc <<'E'
namespace { struct E {}; }
[[gnu::noinline]] void throw2() { throw E(); }
[[gnu::always_inline]] bool guard2(void (*f)()) { try { f(); } catch (E &) { return true; } catch (...) {} return false; }
E
cat > um.cc <<'E'
#include <cstdio>
void throw1(), throw2(); bool guard1(void (*)()), guard2(void (*)());
void (*volatile jobs[])() = {throw1, throw2};
int main() { printf("%d\n", A ? guard1(jobs[0]) : guard2(jobs[0])); }
E
f="g++ -w -O2 -flto -s"
$f -DA=1 u1.cc u2.cc um.cc -o a/out
$f -DA=0 u2.cc u1.cc um.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
