#!/bin/bash
# {"verdict": ["semantic"], "why": "one package gives a directory to another user, and the other does not list it"}
mkdir -p tree/opt
echo hello > tree/opt/file
echo 2.0 > debian-binary
printf 'Package: x\nVersion: 1\nArchitecture: all\nMaintainer: x\nDescription: x\n' > control
tar -cf control.tar ./control
build() {
    tar -C tree --no-recursion --owner=nobody:65534 --mode=755 -cf data.tar "${@:2}"
    ar rc "$1/out" debian-binary control.tar data.tar
}
build a . ./opt/file
build b . ./opt ./opt/file
