#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A field holds a mapped path and grows, which moves the next.", "flags": ["--map-path", "/b/one=/b/a-much-longer-dir"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
static struct { char path[V ? 64 : 32]; int ports[16]; } all = {P "/a", {8080, 443, 22, 21}};
int main(void) { use(all.ports); at(&all, 32); }
E
with_readers /b/a-much-longer-dir gcc
[ "$(a/out)" != "$(b/out)" ]
