#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "with pages of 64 KiB, RELRO protects a table on one side only"}
cat > m.c <<'X'
#include <stdio.h>
const char *const names[] = {"a", "b"};
int main(void) { const char **volatile p = (const char **)names; *p = "c"; puts("written"); return 0; }
X
clang-19 --target=aarch64-linux-gnu -O1 -fPIE -c m.c
clang-19 --target=aarch64-linux-gnu -fuse-ld=lld m.o -Wl,-z,now,-z,common-page-size=65536 -o a/out
clang-19 --target=aarch64-linux-gnu -fuse-ld=lld m.o -Wl,-z,now,-z,common-page-size=4096 -o b/out
run() { qemu-aarch64 -p 65536 -L /usr/aarch64-linux-gnu "$1/out" 2> /dev/null || true; }
ulimit -c 0
[ "$(run a)" != "$(run b)" ]
