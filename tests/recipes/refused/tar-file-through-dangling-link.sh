#!/bin/bash
# {"verdict": ["semantic"], "why": "sorting puts a file below a link before the directory that the link leads to, so it is not unpacked"}
mkdir -p usr/lib; ln -s usr/lib lib; echo one > lib/x.conf
tar -cf a/out --no-recursion usr usr/lib lib lib/x.conf
printf '%s\n' usr usr/lib lib lib/x.conf | sort | tar -cf b/out --no-recursion -T -
for s in a b; do tar -C $s -xf $s/out || true; done
[ -e a/usr/lib/x.conf ] && [ ! -e b/usr/lib/x.conf ]
