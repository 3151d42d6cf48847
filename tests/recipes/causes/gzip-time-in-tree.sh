#!/bin/bash
# {"verdict": ["metadata"], "names": ["gzip -n"], "avoids": ["built in"], "why": "A manual page is compressed with its time"}
for build in a:1700000000 b:1700090000; do
    mkdir -p "${build%:*}/out/man1" && echo '.TH PROBE 1' > "${build%:*}/out/man1/probe.1"
    touch -d "@${build#*:}" "${build%:*}/out/man1/probe.1" && gzip -9 "${build%:*}/out/man1/probe.1"
done
