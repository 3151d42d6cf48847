#!/bin/bash
# {"verdict": ["ordering"], "why": "clang -Oz outlines the use of a page, and leaves its adrp in the callers"}
# shellcheck source=tests/recipes/admitted/shuffled.bash
. "$(dirname "$0")/shuffled.bash"
cat > x.c <<'E'
static int red = 3;
int note(int), mix(int, int, int, int);
#define F(n, k) char pad_##n[k * 1000] = {k}; \
    int n(int x) { int t = 0; for (int i = 0; i < k - x; i++) { note(i * k); t += mix(red, 1, 2, 3); } return t; }
F(f, 1) F(g, 2) F(h, 3) F(i, 4) F(j, 5)
int bump(void) { return ++red; }
E
shuffle clang-19 --target=aarch64-linux-gnu -Oz -fPIC -shared x.c
