#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one packed program links to a name that its debug file does not have"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
gcc -g app.c -o app
mkdir one two
objcopy --only-keep-debug app app.debug
cp app.debug app.dbg
objcopy -S --add-gnu-debuglink=app.debug app one/app
objcopy -S --add-gnu-debuglink=app.dbg app two/app
tar -cf a/out app.debug -C one app
tar -cf b/out app.debug -C two app
show() { tar -xf "$1/out" -C "$1" && gdb -q -batch -ex 'print counter' "$1/app" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
