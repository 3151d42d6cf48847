#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "pip makes a file executable only if its mode also says that it is a regular file"}
python3 - <<'E'
import base64, hashlib, zipfile
files = {"p/tool": b"#!/bin/sh\necho hi\n",
         "p-1.dist-info/METADATA": b"Metadata-Version: 2.1\nName: p\nVersion: 1\n",
         "p-1.dist-info/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"}
digest = lambda data: base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
rows = "".join(f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items())
files["p-1.dist-info/RECORD"] = rows + "p-1.dist-info/RECORD,,\n"
for side, sort in ("a", 0o100000), ("b", 0):
    with zipfile.ZipFile(side + "/out", "w") as wheel:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (sort | (0o755 if name == "p/tool" else 0o644)) << 16
            wheel.writestr(info, data)
E
