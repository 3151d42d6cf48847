#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members add to a list named __debug_commands, and change places"}
# shellcheck source=tests/recipes/refused/ar-list.bash
. "$(dirname "$0")/ar-list.bash" __debug_commands
