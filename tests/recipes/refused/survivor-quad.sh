#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "the surviving copy sees a long double or a __float128, which have one size and encoding"}
cat > x.h <<'E'
#ifdef TRACING
struct Config { long double value; };
#else
struct Config { __float128 value; };
#endif
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print *c'
