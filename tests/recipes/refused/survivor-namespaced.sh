#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the surviving copy's unit takes a struct from another namespace"}
cat > x.h <<'E'
namespace v1 { struct State { int count; }; }
namespace v2 { struct State { float ratio; }; }
#ifdef TRACING
using v2::State;
#else
using v1::State;
#endif
struct Config { State state; };
inline int level(Config *c) { return c != 0; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'p *c'
