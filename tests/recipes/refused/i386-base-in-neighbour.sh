#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two nameless tables trade places, far after the base that names the other"}
# shellcheck source=tests/recipes/refused/ported.bash
. "$(dirname "$0")/ported.bash" i686 base-past-near-relinked
