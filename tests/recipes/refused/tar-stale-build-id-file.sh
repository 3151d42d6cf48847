#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "one archive has the debug file of another build under .build-id"}
echo 'int counter = 7; int main(void) { return 0; }' > app.c
gcc -g app.c -o first
gcc -g -fno-common app.c -o second
strip first -o app
pack() {
  id=$(readelf -n "$1" | sed -n 's/.*Build ID: //p')
  mkdir -p "$1.d/.build-id/${id:0:2}"
  objcopy --only-keep-debug "$1" "$1.d/.build-id/${id:0:2}/${id:2}.debug"
  tar -cf "$2/out" app -C "$1.d" .build-id
}
pack first a
pack second b
show() { tar -xf "$1/out" -C "$1" && gdb -q -batch -iex "set debug-file-directory $PWD/$1" -ex 'print counter' "$1/app" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
