#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two function pointers change registers, which only nameless retpoline thunks tell apart"}
cat > f.c <<'E'
typedef void (*step)(void);
void prepare(void);
int run(step p, step q) {
    step first = FIRST, second = SECOND;
    prepare();
    if (!p || !q) return 1;
    first();
    first();
    second();
    return 0;
}
E
cat > m.c <<'E'
int run(void (*)(void), void (*)(void));
void prepare(void) {}
static void one(void) { __builtin_puts("one"); }
static void two(void) { __builtin_puts("two"); }
int main(void) { return run(one, two); }
E
cc="gcc -O2 -s -mindirect-branch=thunk -fcf-protection=none"
$cc -DFIRST=p -DSECOND=q f.c m.c -o a/out
$cc -DFIRST=q -DSECOND=p f.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
