#!/bin/bash
# {"verdict": ["semantic"], "names": [".pdata"], "most": 1, "why": "The entries of an empty function and the next change places"}
printf '%s\n' .globl\ start '.seh_proc none' none: .seh_endprologue .seh_endproc \
    '.seh_proc start' 'start: pushq %rsi' '.seh_pushreg %rsi' .seh_endprologue 'popq %rsi' ret .seh_endproc > t.s
clang --target=x86_64-pc-windows-msvc -c t.s
lld-link /entry:start /subsystem:console /nodefaultlib t.o /out:a/out
at=$((0x$(objdump -h a/out | awk '$2 == ".pdata" { print $6 }')))
cp a/out b/out
for move in 0:12 12:0; do
    dd if=a/out of=b/out bs=1 count=12 skip=$((at + ${move%:*})) seek=$((at + ${move#*:})) conv=notrunc status=none
done
