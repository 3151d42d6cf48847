#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two rows of an indexed table that read as vtables are exchanged"}
# shellcheck source=tests/recipes/refused/ported.bash
. "$(dirname "$0")/ported.bash" riscv64 rows-like-vtables-with-functions
