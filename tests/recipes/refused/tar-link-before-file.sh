#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "Sorting the entries puts a hard link before its file, so it is not unpacked"}
echo one > prog; ln prog alias
tar -cf a/out prog alias
python3 - <<'E'
import tarfile
with tarfile.open("a/out") as old, tarfile.open("b/out", "w", format=tarfile.GNU_FORMAT) as new:
    for member in sorted(old, key=lambda it: it.name):
        new.addfile(member, old.extractfile(member) if member.isreg() else None)
E
for s in a b; do tar -C $s -xf $s/out || true; done
[ -e a/alias ] && [ ! -e b/alias ]
