#!/bin/bash
# {"verdict": ["equivalent"], "why": "gdb finds the compressed debug file through its .build-id link"}
echo 'struct s { int a, b; long c; char *d; } v; int main(void) { return v.a; }' >m.c
gcc -g -Wl,--build-id m.c -o p
id=$(readelf -n p | awk '/Build ID/ { print $3 }')
d=r/usr/lib/debug
mkdir -p r/usr/bin $d/.build-id/${id:0:2}
objcopy --only-keep-debug p $d/p.debug
objcopy --strip-debug --add-gnu-debuglink=$d/p.debug p r/usr/bin/p
ln -s ../../p.debug $d/.build-id/${id:0:2}/${id:2}.debug
tar --sort=name --mtime=@0 -cf a/out -C r usr
objcopy --compress-debug-sections $d/p.debug
tar --sort=name --mtime=@0 -cf b/out -C r usr
