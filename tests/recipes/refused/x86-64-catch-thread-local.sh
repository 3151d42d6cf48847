#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two thread-local arrays change places along with their use in a catch block, which g++ -O2 puts in a cold part"}
cat > x.cc <<'E'
static thread_local int P[4] = {P_}, Q[4] = {Q_}, depth[4] = {1};
extern "C" int note(int), rd(int *);
[[gnu::noinline]] static void check(int x) { if (note(x) < 0) throw x; }
extern "C" int f(int x) { rd(depth); try { check(x); } catch (int) { return rd(P); } return rd(depth); }
int bump_red() { return ++red[0]; }
int bump_blue() { return --blue[0]; }
E
echo 'int f(int); int note(int x) { return x; } int rd(int *p) { return *p; }
int main(void) { __builtin_printf("%d", f(-1)); }' > m.c
gcc -O2 -DP=red -DP_=3 -DQ=blue -DQ_=20 x.cc m.c -lstdc++ -o a/out
gcc -O2 -DP=blue -DP_=20 -DQ=red -DQ_=3 x.cc m.c -lstdc++ -o b/out
[ "$(a/out)" != "$(b/out)" ]
