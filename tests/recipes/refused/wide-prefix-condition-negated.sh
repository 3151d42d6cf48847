#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the arms of a choice between two wide strings are exchanged, and one begins the other"}
cat > m.c <<'END'
#include <wchar.h>
int main(int argc, char **argv) { wprintf(argc > 1 ? FIRST : SECOND); }
END
clang-19 -O2 -fuse-ld=lld -DFIRST='L"/"' -DSECOND='L"/tmp"' m.c -o a/out
clang-19 -O2 -fuse-ld=lld -DFIRST='L"/tmp"' -DSECOND='L"/"' m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
