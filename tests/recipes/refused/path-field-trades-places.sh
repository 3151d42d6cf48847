#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Two fields of a constant struct trade places, and one holds a mapped path.", "flags": ["--map-path", "/b/one=/b/two"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
#if V
static const struct { int ids[4], limits[4]; char path[32]; int last[4]; }
#else
static const struct { int ids[4]; char path[32]; int limits[4], last[4]; }
#endif
all = {.ids = {1, 2, 3, 4}, .limits = {500, 600, 700, 800}, .path = P "/x", .last = {9, 9, 9, 9}};
int main(void) { use(all.path); use(all.limits); use(all.last); at(&all, 16); }
E
with_readers /b/two gcc
[ "$(a/out)" != "$(b/out)" ]
