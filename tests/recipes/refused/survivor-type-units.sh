#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy of an inline function leads to another type unit"}
cat > x.h <<'E'
#ifdef TRACING
struct Config { long trace, depth; };
#else
struct Config { long depth, trace; };
#endif
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print c->depth' -fdebug-types-section
