#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the script that a tar holds beside an image's layout is no longer executable"}
mkdir bundle a.root b.root
echo '{"imageLayoutVersion": "1.0.0"}' > bundle/oci-layout
echo '{"schemaVersion": 2, "manifests": []}' > bundle/index.json
printf '#!/bin/sh\necho loaded\n' > bundle/load.sh
tar -C bundle -cf b/out .
chmod +x bundle/load.sh
tar -C bundle -cf a/out .
for side in a b; do tar -C "$side.root" -xf "$side/out"; done
[ "$(a.root/load.sh)" != "$(b.root/load.sh 2> /dev/null)" ]
