#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two methods trade slots and places, in the relative vtable of a base that lies over 1 KiB into its object"}
# shellcheck source=tests/recipes/refused/two-methods.bash
. "$(dirname "$0")/two-methods.bash"
methods 'char room[2000] = {};'
differ x86_64
