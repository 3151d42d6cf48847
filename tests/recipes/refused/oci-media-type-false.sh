#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a manifest calls a plain layer compressed"}
mkdir root
echo one > root/file
tar -C root -cf layer file
blob() {
    digest=$(sha256sum "$2" | cut -d' ' -f1)
    cp "$2" "$1/out/blobs/sha256/$digest"
    echo "{\"mediaType\": \"application/vnd.oci.image.$3\", \"digest\": \"sha256:$digest\", \"size\": $(wc -c < "$2")}"
}
image() {
    mkdir -p "$1/out/blobs/sha256"
    echo '{"imageLayoutVersion": "1.0.0"}' > "$1/out/oci-layout"
    echo "{\"schemaVersion\": 2, \"layers\": [$(blob "$1" layer "layer.v1.tar$2")]}" > "$1.json"
    echo "{\"schemaVersion\": 2, \"manifests\": [$(blob "$1" "$1.json" manifest.v1+json)]}" > "$1/out/index.json"
}
image a ""
image b +gzip
unpack() { if grep -q +gzip "$1.json"; then gzip -d; else cat; fi < layer 2> /dev/null | tar -xO 2> /dev/null; }
[ "$(unpack a)" != "$(unpack b)" ]
