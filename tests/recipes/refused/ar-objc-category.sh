#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Under -ObjC both members are loaded in archive order and the last category's method wins; the linked pair is semantic"}

for n in 1 2; do cat > c$n.m <<E
__attribute__((objc_root_class)) @interface A @end
@implementation A (C$n)
- (int)value { return $n; }
@end
E
done
clang --target=arm64-apple-macos13 -O1 -c c1.m c2.m; llvm-ar --format=darwin rcD a/out c1.o c2.o; llvm-ar --format=darwin rcD b/out c2.o c1.o
