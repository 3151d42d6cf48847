#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions of a member change places, and lld takes the members that they need, with their constructors, in the order of its symbols"}
# shellcheck source=tests/recipes/refused/needs.bash
. "$(dirname "$0")/needs.bash"
exchange_needs ''
