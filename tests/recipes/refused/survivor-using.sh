#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy imports another namespace"}
cat > x.h <<'E'
#ifdef TRACING
#define API v1
#else
#define API v2
#endif
struct Config; namespace v1 { [[gnu::used]] inline int limit = 1; } namespace v2 { [[gnu::used]] inline int limit = 2; }
inline int level(Config *c) { using namespace API; return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print limit'
