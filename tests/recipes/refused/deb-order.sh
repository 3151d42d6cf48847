#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A .deb is an ar archive whose members are not objects and must keep their order; dpkg-deb refuses b"}

mkdir -p p/DEBIAN; printf 'Package: x\nVersion: 1\nArchitecture: all\nMaintainer: m\nDescription: d\n' > p/DEBIAN/control
dpkg-deb -Zgzip -b p x.deb >/dev/null; ar x x.deb
ar rcD a/out debian-binary control.tar.gz data.tar.gz; ar rcD b/out control.tar.gz data.tar.gz debian-binary
dpkg-deb -f a/out Package; dpkg-deb -f b/out Package || true
