#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "`red - 1` becomes `blue - 1`, and passes for `__dso_handle` measured back from its end"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
# shellcheck source=tests/recipes/refused/units-trade-arrays.bash
. "$(dirname "$0")/units-trade-arrays.bash" long 'return at(ONE - 1, 1);' aarch64-linux-gnu-gcc -O2
differ aarch64
