#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two literals are indexed in each other's place from a base in a third thing"}
# shellcheck source=tests/recipes/refused/ported.bash
. "$(dirname "$0")/ported.bash" i686 biased-base-of-string
