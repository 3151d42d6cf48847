#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "another unit describes the surviving copy, and there its parameter points at a struct of another name"}
cat > x.h <<'E'
struct Metres { int length; };
struct Seconds { int time; };
#ifdef TRACING
typedef Seconds Unit;
#else
typedef Metres Unit;
#endif
struct Config;
inline int level(void *raw) { Unit *unit = (Unit *)raw; return !unit; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'ptype unit'
