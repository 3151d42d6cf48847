#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Without MH_SUBSECTIONS_VIA_SYMBOLS a section is indivisible, and get(1) returns 2 against 3"}

# Without .subsections_via_symbols a section is one block: code may index from one label across the next.
for s in a b; do
  X='_second: .long 2'; Y='_third: .long 3'
  { printf '%s\n' .text '.globl _get' '_get: leaq _first(%rip), %rax' 'movl (%rax,%rdi,4), %eax' ret .data '_first: .long 1'; if [ $s = a ]; then printf '%s\n' "$X" "$Y"; else printf '%s\n' "$Y" "$X"; fi; } > t.s
  clang --target=x86_64-apple-macos13 -c t.s -o $s/out
done
