#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one packed program has no link to the debug file beside it"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
gcc -g app.c -o app
mkdir one two
objcopy --only-keep-debug app one/app.debug
cp one/app.debug two/
objcopy -S --add-gnu-debuglink=one/app.debug app one/app
objcopy -S app two/app
tar -cf a/out -C one app app.debug
tar -cf b/out -C two app app.debug
show() { tar -xf "$1/out" -C "$1" && gdb -q -batch -ex 'print counter' "$1/app" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
