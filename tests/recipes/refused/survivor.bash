#!/bin/bash
# Links two units that see x.h differently, in both orders. The arguments are a command of gdb that tells the two apart, and flags.
printf '#include "x.h"\nint one(Config *c) { return level(c); }\n' > one.cc
printf '#include "x.h"\nlong room[8] = {0x41, 0x42};\nint main() { return level((Config *)room); }\n' > two.cc
g++ -g "${@:2}" -c -DTRACING one.cc
g++ -g "${@:2}" -c two.cc
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld one.o two.o -o a/out
g++ -B/usr/lib/llvm-19/bin -fuse-ld=lld two.o one.o -o b/out
show() { gdb -q -batch -ex 'break level' -ex run -ex "$2" "$1/out" 2>&1 | tail -3 | sed 's/0x[0-9a-f]*//g'; }
[ "$(show a "$1")" != "$(show b "$1")" ]
