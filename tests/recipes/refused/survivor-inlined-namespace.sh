#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "a call that was inlined in the surviving copy is of a namesake in another namespace"}
cat > x.h <<'E'
#ifdef TRACING
#define API v1
#else
#define API v2
#endif
struct Config; namespace API { [[gnu::always_inline]] inline int get(Config *c) { return c != 0; } }
inline int level(Config *c) { return API::get(c); }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'break v1::get'
