#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a callee gets the end of the table of another instance, which is emitted last in its section in the place of the first, while a virtual function moves"}
# shellcheck source=tests/recipes/refused/last-instance.bash
. "$(dirname "$0")/last-instance.bash"
build constexpr '[[gnu::noinline]] int check() { return back(T<ONE>::tab + 4); }'
