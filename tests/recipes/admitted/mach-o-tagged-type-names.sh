#!/bin/bash
# {"verdict": ["ordering"], "why": "the tagged pointers to the names of types follow those"}
# shellcheck source=tests/recipes/refused/mach-o-types.bash
. "$(dirname "$0")/../refused/mach-o-types.bash"
build a Apple Berry r.o p.o s.o q.o u.o
build b Apple Berry u.o s.o q.o r.o p.o
