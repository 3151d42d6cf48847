#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "SHT_ANDROID_RELA is not read, so two function pointers exchange targets unseen while moves are still accepted"}
cat > x.c <<'E'
static int allow(void) { return 1; }
static int deny(void) { return 2; }
int (*on_good)(void) = P, (*on_bad)(void) = Q;
E
f="clang-19 --target=aarch64-linux-android30 -O2 -fPIC -shared -nostdlib -fuse-ld=lld -Wl,--pack-dyn-relocs=android x.c"
$f -DP=allow -DQ=deny -o a/out; $f -DP=deny -DQ=allow -o b/out
for s in a b; do llvm-readelf -r $s/out | grep RELATIVE; llvm-nm -n $s/out | grep -E 'allow|deny|on_'; done
