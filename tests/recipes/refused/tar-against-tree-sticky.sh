#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a directory is sticky in the archive and not in the tree"}
mkdir -p one/spool b/out/spool
chmod 1777 one/spool
chmod 777 b/out/spool
tar -cf a/out -C one spool
tar -xpf a/out -C a
[ "$(stat -c %a a/spool)" != "$(stat -c %a b/out/spool)" ]
