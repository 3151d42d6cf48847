#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two functions share a section on one side, so the unused one keeps an entry of a list alive"}
cat > u.c <<'X'
extern int feature;
int one(void) { return 1; }
int two(void) { return feature; }
X
cat > f.c <<'X'
__attribute__((section("features"))) int feature = 7;
X
cat > m.c <<'X'
#include <stdio.h>
extern int __start_features[] __attribute__((weak)), __stop_features[] __attribute__((weak));
int one(void);
int main(void) { printf("%d features\n", (int)(__stop_features - __start_features) * one()); }
X
clang-19 --target=aarch64-linux-gnu -O1 -c u.c -o a/out; clang-19 --target=aarch64-linux-gnu -O1 -ffunction-sections -fno-unique-section-names -c u.c -o b/out
run() { clang-19 --target=aarch64-linux-gnu -fuse-ld=lld -Wl,--gc-sections m.c f.c "$1/out" -o program && qemu-aarch64 -L /usr/aarch64-linux-gnu program; }
[ "$(run a)" != "$(run b)" ]
