#!/bin/bash
# {"verdict": ["unknown"], "program": "same", "why": "one side has its own DWARF, and gdb refuses the CRC of the other side's debug file"}
printf 'int answer = 42;\nint main(void) { return answer == 0; }\n' > m.c
gcc -g m.c -o a/out
cp a/out b/out; cd b || exit
objcopy --only-keep-debug out out.debug
objcopy --strip-debug --keep-file-symbols --add-gnu-debuglink=out.debug out
objcopy --compress-debug-sections out.debug   # after the link was added
