#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "an enumerator within the surviving copy has another value"}
cat > x.h <<'E'
#ifdef TRACING
#define LIMIT 10
#else
#define LIMIT 20
#endif
struct Config; inline int level(Config *c) { enum { Limit = LIMIT }; return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print (int)Limit' -fno-eliminate-unused-debug-types
