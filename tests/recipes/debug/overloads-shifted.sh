#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "avoids": ["float"], "why": "one comment shifts overloads onto the lines of one another"}
printf 'struct Log {\nvoid put(int);\nvoid put(float);\nvoid put(char *);\n};\nLog sink;\n' > t.cc
g++ -g -c t.cc -o a/out
sed -i '1i // A log.' t.cc
g++ -g -c t.cc -o b/out
