#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two stripped members offer a weak alias of a static variable of their own, and change places"}
# shellcheck source=tests/recipes/refused/weak-alias.bash
. "$(dirname "$0")/weak-alias.bash" strip --strip-unneeded
