#!/bin/bash
# {"verdict": ["semantic"], "why": "A label of the image's configuration is called created, and its value is no time"}
tar -cf layer.tar -T /dev/null
id=$(sha256sum < layer.tar | cut -c1-64)
echo '[{"Config":"config.json","RepoTags":["x:1"],"Layers":["layer.tar"]}]' > manifest.json
for s in a b; do
  echo '{"os":"linux","config":{"Labels":{"created":"by-team-'$s'"}},"rootfs":{"type":"layers","diff_ids":["sha256:'"$id"'"]}}' > config.json
  tar -cf $s/out manifest.json config.json layer.tar
done
