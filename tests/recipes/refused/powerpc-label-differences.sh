#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms trade places with their entries in a table of distances"}
# shellcheck source=tests/recipes/refused/ported.bash
. "$(dirname "$0")/ported.bash" powerpc64le label-differences-nameless
