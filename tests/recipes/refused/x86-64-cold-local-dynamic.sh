#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two thread-local variables change places along with their use in a cold part, which inherits the module's block in rbx"}
cat > x.c <<'E'
static __thread int P = P_, Q = Q_, calls = 1;
__attribute__((cold)) int note(int);
int f(int x) { calls++; if (x < 0) { note(0); return note(P) + 1; } return x + calls; }
int bump_red(void) { return ++red; }
int bump_blue(void) { return --blue; }
E
echo 'int f(int); int note(int x) { return x; } int main(void) { __builtin_printf("%d", f(-1)); }' > m.c
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fPIC -shared x.c
gcc m.c a/out -o run-a
gcc m.c b/out -o run-b
[ "$(./run-a)" != "$(./run-b)" ]
