#!/bin/bash
# {"verdict": ["semantic"], "names": ["843419"], "why": "the second side needs a stub for the erratum, and was linked without"}
# shellcheck source=tests/recipes/admitted/erratum.bash
. "$(dirname "$0")/../admitted/erratum.bash"
FIRST='wait.c get.c' erratum lld -mno-fix-cortex-a53-843419
llvm-nm-19 a/out | grep -q 843419
