#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "LLVM resets attributes only on intrinsics that it knows; opt -O2 makes different code of the two"}

cat > a/out <<'E'
declare void @llvm.my.thing(ptr) #0
define i32 @f(ptr %p) {
  store i32 1, ptr %p
  call void @llvm.my.thing(ptr %p)
  %v = load i32, ptr %p
  ret i32 %v
}
attributes #0 = { nounwind willreturn memory(none) }
E
sed 's/memory(none)/memory(readwrite)/' a/out > b/out
for s in a b; do opt -O2 -S $s/out | grep ' ret '; done
