#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit has another argument of a template"}
cat > x.h <<'E'
template <class T> struct Box { T value; };
#ifdef TRACING
typedef float Number;
#else
typedef int Number;
#endif
struct Config { Box<Number> box; };
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'p *c'
