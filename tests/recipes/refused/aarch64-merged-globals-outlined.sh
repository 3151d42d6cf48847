#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two static variables trade uses and places among the globals that clang -Oz merges, and their offsets are in an outlined function"}
# shellcheck source=tests/recipes/refused/merged-globals.bash
. "$(dirname "$0")/merged-globals.bash"
cc() { clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Oz "$@"; }
cc -shared -fPIC -nostartfiles -DP=red -DQ=blue x.c -o a/out
cc -shared -fPIC -nostartfiles -DP=blue -DQ=red x.c -o b/out
cc m.c a/out -o run-a
cc m.c b/out -o run-b
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-a)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu run-b)" ]
