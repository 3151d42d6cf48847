#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a file comes before the directory that replaces a lower layer's link"}
rm -rf w; mkdir -p w/1/usr/lib w/2/lib; ln -s usr/lib w/1/lib; echo x > w/2/lib/plugin
T="tar --mtime=@0 --owner=0 --group=0 --no-recursion"
sum() { sha256sum "$1/i/l$2.tar" | cut -c1-64; }
side() { s=$1; shift; rm -rf $s/i $s/root; mkdir -p $s/i $s/root
  $T -C w/1 -cf $s/i/l1.tar usr usr/lib lib; $T -C w/2 -cf $s/i/l2.tar "$@"
  printf '{"architecture":"amd64","os":"linux","rootfs":{"type":"layers","diff_ids":["sha256:%s","sha256:%s"]}}' "$(sum $s 1)" "$(sum $s 2)" > $s/i/config.json
  echo '[{"Config":"config.json","RepoTags":["x:1"],"Layers":["l1.tar","l2.tar"]}]' > $s/i/manifest.json
  $T -C $s/i -cf $s/out config.json l1.tar l2.tar manifest.json
  for l in 1 2; do tar -C $s/root -xf $s/i/l$l.tar; done; find $s/root -name plugin; }
side a lib lib/plugin; side b lib/plugin lib   # the second as `find -depth` lists it
