#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one debug file was compressed after its CRC was taken, and the link by build id dangles on both sides"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
mkdir -p one/bin
gcc -g app.c -o app
objcopy --only-keep-debug app one/bin/app.debug
objcopy -S --add-gnu-debuglink=one/bin/app.debug app one/bin/app
id=$(readelf -n app | sed -n 's/.*Build ID: //p')
mkdir -p "one/usr/lib/debug/.build-id/${id:0:2}"
ln -s bin/app.debug "one/usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug"
cp -a one two
objcopy --compress-debug-sections two/bin/app.debug
tar -cf a/out -C one .; tar -cf b/out -C two .
show() { tar -xf "$1/out" -C "$1" && gdb -nx -q -batch -iex "set debug-file-directory $PWD/$1/usr/lib/debug" -ex 'print counter' "$1/bin/app" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
