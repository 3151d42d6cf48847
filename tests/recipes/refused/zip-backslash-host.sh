#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a name has a backslash, and the zip says that it was made on DOS or on Unix; unzip makes a directory only for DOS"}
python3 - <<'E'
import zipfile
for side, host in ("a", 0), ("b", 3):
    with zipfile.ZipFile(side + "/out", "w") as z:
        i = zipfile.ZipInfo("d\\f"); i.create_system = host; i.external_attr = 0o100644 << 16
        z.writestr(i, "x")
E
