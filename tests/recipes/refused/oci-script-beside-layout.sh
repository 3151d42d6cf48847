#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the script that is shipped beside an image's layout is no longer executable"}
for side in a b; do
    mkdir "$side/out"
    echo '{"imageLayoutVersion": "1.0.0"}' > "$side/out/oci-layout"
    echo '{"schemaVersion": 2, "manifests": []}' > "$side/out/index.json"
    printf '#!/bin/sh\necho loaded\n' > "$side/out/load.sh"
done
chmod +x a/out/load.sh
[ "$(a/out/load.sh)" != "$(b/out/load.sh 2> /dev/null)" ]
