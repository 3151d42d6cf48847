#!/bin/bash
# {"verdict": ["metadata"], "names": ["temporary"], "avoids": ["built in"], "why": "A front end names its IR after its process and the time"}
for build in a:4121_1785501234567890123 b:4188_1785501299887766554; do
    echo 'define i32 @one() { ret i32 1 }' > "front_${build#*:}_0.ll"
    clang -w -c "front_${build#*:}_0.ll" -o "${build%:*}/out"
done
