#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "another unit describes the surviving copy, and there the type of a member has another member"}
cat > x.h <<'E'
struct Log {
    int count;
#ifdef TRACING
    int trace;
#endif
};
struct Config { long level; Log log; };
inline int level(Config *config) { return config->level; }
E
# shellcheck source=tests/recipes/refused/survivor.bash
. "$(dirname "$0")/survivor.bash" 'print *config'
