#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "equal slots of the table hold other functions"}
# shellcheck source=tests/recipes/modules/wasm.bash
. "$(dirname "$0")/wasm.bash"
build a 'host_write((int)twice, (int)thrice)' main.o host.o
build b 'host_write((int)thrice, (int)twice)' main.o host.o
