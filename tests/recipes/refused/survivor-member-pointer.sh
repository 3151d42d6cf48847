#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy sees a number or a pointer to a member"}
cat > x.h <<'E'
#ifdef TRACING
struct Config { long value; };
#else
struct Config { long Config::*value; };
#endif
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'ptype *c'
