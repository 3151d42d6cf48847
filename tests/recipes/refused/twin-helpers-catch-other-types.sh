#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "the helpers of two units differ only in the type that they catch"}
# shellcheck source=tests/recipes/rules/own-helpers.bash
. "$(dirname "$0")/../rules/own-helpers.bash"
own_helpers 'template <int> struct Tag {}; KEPT static void fail() { throw Tag<1>(); }
KEPT static int helper(int x) { try { try { fail(); } catch (Tag<UNIT>) { return 5; } } catch (...) {} return x; }'
[ "$(a/out)" != "$(b/out)" ]
