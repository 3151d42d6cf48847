#!/bin/bash
# {"verdict": ["semantic"], "why": "Two entries reach one file, one of them through a link, and change places"}
mkdir -p base/usr/lib one/lib two/usr/lib
ln -s usr/lib base/lib
echo one > one/lib/conf
echo two > two/usr/lib/conf
tar -cf a/out -C base usr lib -C ../one lib/conf -C ../two usr/lib/conf
tar -cf b/out -C base usr lib -C ../two usr/lib/conf -C ../one lib/conf
for s in a b; do tar -C $s -xf $s/out; cat $s/usr/lib/conf; done
