#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A custom section is found by its exact name, and abi.1 is not abi.2"}

for s in a b; do
  [ $s = a ] && v=1 || v=2
  printf '.section .custom_section.abi.%s,"",@\n.int8 7\n' $v > t.s
  clang --target=wasm32 -c t.s -o $s/out; llvm-objdump -h $s/out | grep abi
done
