#!/bin/bash
# {"verdict": ["unknown", "semantic"], "why": "Names in a zip start with ./ on one side, and Python and Java look entries up by their exact names"}
python3 - <<'E'
import zipfile
for side, prefix in ("a", ""), ("b", "./"):
    with zipfile.ZipFile(side + "/out", "w") as archive:
        archive.writestr(zipfile.ZipInfo(prefix + "m.py"), "print('imported')\n")
E
for s in a b; do echo "$s: $(PYTHONPATH=$s/out python3 -c 'import m' 2>&1 | tail -1)"; done
