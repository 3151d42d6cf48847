#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a wheel made on Windows (host 0) has a script with mode 755 or 644; pip goes by that mode whatever the host"}
python3 - <<'E'
import zipfile
files = {"p/run.sh": "#!/bin/sh\necho ran\n", "p-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: p\nVersion: 1\n",
         "p-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n", "p-1.dist-info/RECORD": ""}
for side, mode in ("a", 0o100755), ("b", 0o100644):
    with zipfile.ZipFile(side + "/out", "w") as archive:
        for name, text in files.items():
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = 0, (mode if name.endswith(".sh") else 0o100644) << 16
            archive.writestr(info, text)
E
