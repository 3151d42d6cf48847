#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a fat LTO object passes a native constructor, and takes the constructors of all such objects along"}
# shellcheck source=tests/recipes/refused/lto-passes-native.bash
. "$(dirname "$0")/lto-passes-native.bash" gcc -flto -ffat-lto-objects
