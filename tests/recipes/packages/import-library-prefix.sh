#!/bin/bash
# {"verdict": ["metadata"], "names": ["temporary prefix", "dabc", "dxyz"], "why": "dlltool makes up a prefix for the names of its members"}
printf 'LIBRARY bank.dll\nEXPORTS\npay\nborrow\n' > bank.def
for build in a:dabc b:dxyz; do
    x86_64-w64-mingw32-dlltool -d bank.def -t "${build#*:}" -l libbank.a
    mv libbank.a "${build%:*}/out"
done
