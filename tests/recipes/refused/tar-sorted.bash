#!/bin/bash
# `sort_and_unpack` writes the entries of a/out to b/out by name, and unpacks each as far as tar can.
sort_and_unpack() {
    python3 - <<'E'
import tarfile
with tarfile.open("a/out") as old, tarfile.open("b/out", "w", format=tarfile.GNU_FORMAT) as new:
    for member in sorted(old, key=lambda it: it.name):
        new.addfile(member, old.extractfile(member) if member.isreg() else None)
E
    for s in a b; do tar -C $s -xf $s/out || true; done
}
