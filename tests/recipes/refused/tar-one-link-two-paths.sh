#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two links that are unpacked to one place, through a link to a directory, change places"}
mkdir -p base/usr/lib top/lib top/usr/lib a.root b.root
ln -s usr/lib base/lib
ln -s libz.so.1 top/lib/libz.so
ln -s libz.so.2 top/usr/lib/libz.so
tar -cf a/out -C base usr lib -C ../top lib/libz.so usr/lib/libz.so
tar -cf b/out -C base usr lib -C ../top usr/lib/libz.so lib/libz.so
tar -C a.root -xf a/out
tar -C b.root -xf b/out
[ "$(readlink a.root/lib/libz.so)" != "$(readlink b.root/lib/libz.so)" ]
