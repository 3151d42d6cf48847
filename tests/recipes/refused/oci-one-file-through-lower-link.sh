#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a layer change places, and a link of the layer below makes them one file"}
mkdir -p base/usr/lib top/lib top/usr/lib
ln -s usr/lib base/lib
echo one > top/lib/conf
echo two > top/usr/lib/conf
tar -C base -cf base.tar usr lib
image() {
    side=$1
    shift
    mkdir "$side.image" "$side.root"
    cp base.tar "$side.image"
    tar -C top -cf "$side.image/top.tar" "$@"
    echo '[{"Layers": ["base.tar", "top.tar"]}]' > "$side.image/manifest.json"
    tar -C "$side.image" -cf "$side/out" manifest.json base.tar top.tar
    for layer in base top; do tar -C "$side.root" -xf "$side.image/$layer.tar"; done
}
image a lib/conf usr/lib/conf
image b usr/lib/conf lib/conf
[ "$(cat a.root/lib/conf)" != "$(cat b.root/lib/conf)" ]
