#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a member of bitcode passes a native constructor, and takes the constructors of all bitcode along"}
# shellcheck source=tests/recipes/refused/lto-passes-native.bash
. "$(dirname "$0")/lto-passes-native.bash" clang-19 -flto
