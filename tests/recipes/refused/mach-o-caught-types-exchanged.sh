#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions catch each other's types, whose descriptions differ only in tagged pointers"}
# shellcheck source=tests/recipes/refused/mach-o-types.bash
. "$(dirname "$0")/mach-o-types.bash"
build a Apple Berry r.o p.o s.o q.o u.o
build b Berry Apple u.o s.o p.o r.o q.o
