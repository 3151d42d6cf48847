#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "the debug file was compressed after its checksum was taken, so gdb refuses it"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
gcc -g app.c -o app
for side in a b; do
  objcopy --only-keep-debug app $side/out.debug
  objcopy -S --add-gnu-debuglink=$side/out.debug app $side/out
done
objcopy --compress-debug-sections b/out.debug
show() { gdb -q -batch -ex 'print counter' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
