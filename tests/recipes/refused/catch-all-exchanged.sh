#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "of two functions, the other one has catch (...), with an exception table for each basic block"}
cat > f.cc <<'END'
#define KEEP __attribute__((noinline))
KEEP void work(int i) { if (i & 1) throw 1; throw 1.0; }
void (*volatile task)(int) = work;
KEEP int load(int i) { try { task(i); } catch (FIRST) { return 9; } return 1; }
KEEP int save(int i) { try { task(i); } catch (SECOND) { return 9; } return 1; }
long run(int i) { try { return load(i) + save(1); } catch (double) { return 5; } }
END
echo 'long run(int); int main() { __builtin_printf("%ld", run(0)); }' > m.cc
clang++-19 -O3 -fPIC -fbasic-block-sections=all -shared -s -DFIRST=int -DSECOND=... f.cc -o a/out
clang++-19 -O3 -fPIC -fbasic-block-sections=all -shared -s -DFIRST=... -DSECOND=int f.cc -o b/out
for s in a b; do g++ m.cc $s/out -o $s/run; done
[ "$(a/run)" != "$(b/run)" ]
