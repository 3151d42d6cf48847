#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, and entries that are relocated against strings come before theirs"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build_objects x86_64 <<'E'
struct row { const char *name; };
#define NAME_(name) #name
#define NAME(name) NAME_(name)
#define KEPT __attribute__((used)) static const struct row
#define ROWS(n) KEPT n##0 = {"0"}, n##1 = {"1"}, n##2 = {"2"}, n##3 = {"3"}, n##4[600] = {"4"};
#define ROW_(name) row_##name
#define ROW(name) ROW_(name)
const char *one(void) { return "red"; } const char *other(void) { return "blue"; }
ROWS(s) KEPT ROW(P) = {NAME(P)}; ROWS(t) KEPT ROW(Q) = {NAME(Q)}; ROWS(u)
static const void *word(int i) {
    switch (i) { case 0: return "w0"; case 1: return "w1"; case 2: return "w2"; case 3: return "w3"; case 4: return &ROW(P); case 5: return &ROW(Q); }
    __builtin_unreachable();
}
__attribute__((noinline)) const void *at(int i) { return word(i); }
PICK { printf("%s", ((const struct row *)at(i + 3))->name); }
E
