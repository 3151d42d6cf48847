#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "another unit describes the surviving copy, and there the nameless struct behind a typedef has another member"}
cat > x.h <<'E'
typedef struct {
    int level;
#ifdef TRACING
    const char *trace;
#endif
} Config;
inline int level(Config *config) { return config->level; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print *config'
