#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "zip -D leaves out directory entries, without which a namespace package cannot be imported"}
python3 - <<'E'
import zipfile
for side, names in ("a", ["ns/", "ns/m.py"]), ("b", ["ns/m.py"]):
    with zipfile.ZipFile(side + "/out", "w") as archive:
        for name in names:
            archive.writestr(zipfile.ZipInfo(name), "")
E
PYTHONPATH=a/out python3 -c 'import ns.m'
