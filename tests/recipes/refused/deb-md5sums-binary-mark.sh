#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "md5sums was made with md5sum -b on one side, and dpkg --verify cannot read it"}
mkdir -p p/DEBIAN p/usr/share; echo hi >p/usr/share/f
printf 'Package: p\nVersion: 1\nArchitecture: all\nMaintainer: m <m@example.org>\nDescription: d\n' >p/DEBIAN/control
(cd p && md5sum usr/share/f >DEBIAN/md5sums); dpkg-deb --root-owner-group -b p a/out >/dev/null
(cd p && md5sum -b usr/share/f >DEBIAN/md5sums); dpkg-deb --root-owner-group -b p b/out >/dev/null
