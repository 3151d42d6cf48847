#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit has wchar_t where the other has int"}
cat > x.h <<'E'
#ifdef TRACING
typedef wchar_t unit;
#else
typedef int unit;
#endif
struct Config { unit text[2]; };
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'p *c'
