#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two types are thrown in each other's place, and their descriptions begin with one pointer"}
cat > x.cc <<'E'
struct Refusal { int code; }; struct Timeout { int code; };
__attribute__((noinline)) static void attempt(int how) { if (how) throw ONE{94}; throw TWO{81}; }
int run(int n) { try { attempt(n); } catch (Timeout &) { return 1; } catch (Refusal &) { return 2; } return 0; }
E
echo 'int run(int); int main(int n, char **) { __builtin_printf("%d", run(n)); }' > main.cc
g++ -O1 -s -fno-pie -no-pie -fuse-ld=mold -DONE=Refusal -DTWO=Timeout main.cc x.cc -o a/out
g++ -O1 -s -fno-pie -no-pie -fuse-ld=mold -DONE=Timeout -DTWO=Refusal x.cc main.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
