#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions of a member change places after a weak reference, which takes no member, so lld orders constructors otherwise"}
# shellcheck source=tests/recipes/refused/needs.bash
. "$(dirname "$0")/needs.bash"
exchange_needs 'int trace_png(void) __attribute__((weak)); int trace(void) { return trace_png ? trace_png() : 0; }'
