#!/bin/bash
# {"verdict": ["semantic"], "why": "sorting puts a hard link before the symbolic link that it leads to, so it is not unpacked"}
echo one > data; ln -s data prog; ln -P prog alias
tar -cf a/out data prog alias
python3 - <<'P'
import tarfile
with tarfile.open("a/out") as old, tarfile.open("b/out", "w", format=tarfile.GNU_FORMAT) as new:
    for member in sorted(old, key=lambda it: it.name):
        new.addfile(member, old.extractfile(member) if member.isreg() else None)
P
for s in a b; do tar -C $s -xf $s/out || true; done
[ -L a/alias ] && [ ! -L b/alias ]
