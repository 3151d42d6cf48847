#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a variable points to the end of the table of another instance, which is emitted last in its section in the place of the first, while a virtual function moves"}
# shellcheck source=tests/recipes/refused/last-instance.bash
. "$(dirname "$0")/last-instance.bash"
build constexpr 'const int *volatile top = T<ONE>::tab + 4;
[[gnu::noinline]] int check() { return back(top); }'
