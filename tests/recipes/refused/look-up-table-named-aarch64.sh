#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of an array of pointers are exchanged along with their targets, and unoptimized code makes the sum"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 --target=aarch64-linux-gnu <<'E'
static const T table[] = {L"\1\2", P + 1, Q + 1, green + 1};
__attribute__((optnone)) PICK { printf("%d", *table[i]); }
E
differ aarch64
