#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A path and another word trade places in a list that a loop walks.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/two-directories.bash"
cat > x.c <<'E'
#define PATH DIR "/lib"
#if EDIT
#define REST "other\0" PATH "\0"
#define AT_PATH 12
#define AT_OTHER 6
#else
#define REST PATH "\0other\0"
#define AT_PATH 6
#define AT_OTHER (6 + sizeof PATH)
#endif
static const char words[] = "hello\0" REST;
const char *path(void) { return words + AT_PATH; }
const char *other(void) { return words + AT_OTHER; }
int main(void) {
  for (const char *word = words; *word; word += __builtin_strlen(word) + 1) __builtin_putchar(*word);
}
E
FIRST=-DEDIT=0 SECOND=-DEDIT=1 in_two_directories gcc -O1 -s
[ "$(a/out | head -1)" != "$(b/out | head -1)" ]
