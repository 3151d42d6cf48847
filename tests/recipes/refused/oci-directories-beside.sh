#!/bin/bash
# {"verdict": ["semantic"], "names": ["volumes", "spool"], "why": "beside a layout, an empty directory goes and another loses its sticky bit"}
for s in a b; do mkdir -p $s/w/spool; echo '{"imageLayoutVersion":"1.0.0"}' > $s/w/oci-layout; echo '{"schemaVersion":2,"manifests":[]}' > $s/w/index.json; done
mkdir a/w/volumes; chmod 1777 a/w/spool
for s in a b; do tar -C $s/w -cf $s/out --mtime=@0 --sort=name .; done
