#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, which are strings that a loop reads"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 --target=riscv64-linux-gnu -pie <<'E'
int puts(const char *);
#define TEXT_red "amber"
#define TEXT_blue "azure"
#define TEXT_(name) TEXT_##name
#define TEXT(name) TEXT_(name)
#define SAY_(name) void say_##name(void) { puts(TEXT(name)); }
#define SAY(name) SAY_(name)
SAY(P) SAY(Q)
COLOUR(colour, "black", TEXT(P), TEXT(Q), "green")
PICK { _Pragma("nounroll") for (int k = 0; k <= j; k++) puts((const char *)colour(k)); }
E
differ riscv64
