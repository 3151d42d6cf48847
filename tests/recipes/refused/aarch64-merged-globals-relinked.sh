#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two static variables trade uses and places among clang's merged globals, with a new link order; only an outlined function has their offsets"}
# shellcheck source=tests/recipes/refused/merged-globals.bash
. "$(dirname "$0")/merged-globals.bash"
cc() { clang-19 --target=aarch64-linux-gnu -Oz "$@"; }
cc -DP=red -DQ=blue m.c x.c -o a/out
cc -DP=blue -DQ=red x.c m.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
