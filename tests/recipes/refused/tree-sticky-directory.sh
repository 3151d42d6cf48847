#!/bin/bash
# {"verdict": ["semantic"], "why": "A directory of a tree loses its sticky bit and gains the setgid bit"}
for s in a b; do mkdir -p $s/out/spool; echo hello > $s/out/spool/file; done
chmod 1777 a/out/spool
chmod 2777 b/out/spool
stat -c '%A %n' a/out/spool b/out/spool
