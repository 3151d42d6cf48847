#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the start of another table is indexed from 1, and passes for the end of the array before it"}
# shellcheck source=tests/recipes/refused/linked-in-turn.bash
. "$(dirname "$0")/linked-in-turn.bash" 'const char *red[8] = {"red"}' 'const char *blue[16] = {"blue"}' \
    'const char *ONE[]' '(long)*ONE[n - 1L]' gcc -O1 -fuse-ld=lld
[ "$(a/out)" != "$(b/out)" ]
