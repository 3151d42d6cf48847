#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit has a bit-field at another offset"}
cat > x.h <<'E'
struct Config {
#ifdef TRACING
  unsigned : 4;
#endif
  unsigned mode : 3;
};
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'p *c'
