#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copies are declared on other lines, so they pass for folded functions though their parameters have other names"}
cat > x.h <<'E'
struct Config { int level; };
#ifdef TRACING
inline int level(Config *traced)
#else
inline int level(Config *config)
#endif
{ return 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'info args'
