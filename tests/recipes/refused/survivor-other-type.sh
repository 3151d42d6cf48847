#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "Another unit describes the surviving copy of an inline function, and there its parameter has another type"}
cat > x.h <<'E'
struct Config {
    int level;
#ifdef TRACING
    const char *trace;
#endif
};
inline int level(Config *config) { return config->level; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print *config'
