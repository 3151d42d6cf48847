#!/bin/bash
# {"verdict": ["equivalent", "metadata", "ordering"], "why": "the folder of a layer inherits the setgid bit of the directory in which it was packed"}
echo x > f; tar -cf l.tar f; l=$(sha256sum < l.tar | cut -c-64)
echo '{"architecture":"amd64","os":"linux","config":{},"rootfs":{"type":"layers","diff_ids":["sha256:'$l'"]}}' > c; c=$(sha256sum < c | cut -c-64)
mkdir a/w b/w; chmod g+s b/w
for s in a b; do mkdir $s/w/$l; cp l.tar $s/w/$l/layer.tar; cp c $s/w/$c.json
  echo '[{"Config":"'$c'.json","RepoTags":["x:1"],"Layers":["'$l'/layer.tar"]}]' > $s/w/manifest.json; tar -C $s/w -cf $s/out .; done
