#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one debug file, which lies in .debug under the name of its program, was compressed after its CRC was taken"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
mkdir -p one/bin/.debug
gcc -g app.c -o app
objcopy --only-keep-debug app one/bin/.debug/app
objcopy -S --add-gnu-debuglink=one/bin/.debug/app app one/bin/app
cp -a one two
objcopy --compress-debug-sections two/bin/.debug/app
tar -cf a/out -C one .; tar -cf b/out -C two .
show() { tar -xf "$1/out" -C "$1" && gdb -nx -q -batch -ex 'print counter' "$1/bin/app" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
