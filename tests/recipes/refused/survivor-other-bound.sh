#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "another unit describes the surviving copy, and there an array has another length"}
cat > x.h <<'E'
#ifdef TRACING
#define DEPTH 6
#else
#define DEPTH 4
#endif
struct Config { int level; };
inline int level(Config *config) {
    int steps[DEPTH] __attribute__((aligned(32)));
    steps[0] = config->level;
    return steps[0];
}
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'whatis steps'
