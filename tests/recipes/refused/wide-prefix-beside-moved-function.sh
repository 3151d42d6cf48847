#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the two wide strings of another style are exchanged, and one begins the other, while clang emits the functions of the styles in another order"}
cat > x.c <<'E'
#include <wchar.h>
struct style { const wchar_t *first, *second; int (*run)(void); };
static int one(void) { return 1; }
static int two(void) { return 2; }
static const struct style plain = {L"/", L"/tmp", one}, other = {L"/tmp", L"/", two};
static const wchar_t *pick(const struct style *style, int n) { return n > 1 ? style->first : style->second; }
int (*volatile hook)(void);
static void set(void) { hook = one; hook = two; }
int main(int argc, char **argv) { wprintf(pick(&ONE, argc)); set(); }
E
clang-19 -O2 -fuse-ld=lld -DONE=plain x.c -o a/out
clang-19 -O2 -fuse-ld=lld -DONE=other x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
