#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged along with what they return, and outlined code reads the table"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -Oz --target=riscv64-linux-gnu -pie <<'E'
COLOUR(colour, black + 1, P + 1, Q + 1, green + 1)
COLOUR(other, green + 2, black + 2, green + 9, black + 1)
COLOUR(third, green + 2, black + 2, green + 7, black + 1)
#define AT(name) __attribute__((noinline)) int at_##name(long i, long j) { return name(i)[j - 1] * 3 + j; }
AT(colour) AT(other) AT(third)
PICK { printf("%d", at_colour(i, j)); }
E
differ riscv64
