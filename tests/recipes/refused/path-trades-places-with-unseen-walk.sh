#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A path and another word trade places in a list that another unit reads.", "flags": ["--map-path", "/b/one=/b/a-much-longer-dir"]}
# shellcheck source=tests/recipes/refused/readers.bash
. "$(dirname "$0")/readers.bash"
cat > x.c <<'E'
#define PATH P "/lib"
#if V
static const char words[] = "hello\0other\0" PATH "\0";
enum { AT_PATH = 12, AT_OTHER = 6 };
#else
static const char words[] = "hello\0" PATH "\0other\0";
enum { AT_PATH = 6, AT_OTHER = 6 + sizeof PATH };
#endif
int main(void) { use(words + AT_PATH); use(words + AT_OTHER); at(words, 4); }
E
with_readers /b/a-much-longer-dir clang
[ "$(a/out)" != "$(b/out)" ]
