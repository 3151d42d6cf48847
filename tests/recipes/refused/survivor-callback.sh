#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit has other parameters for a callback"}
cat > x.h <<'E'
#ifdef TRACING
typedef void Hook(int, const char *);
#else
typedef void Hook(int);
#endif
struct Config { Hook *hook; };
inline int level(Config *c) { return c->hook != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'ptype c->hook'
