#!/bin/bash
# {"verdict": ["unknown"], "why": "Only one zip says that its names are UTF-8, so Python unpacks another name from the other"}
echo hello > café.txt
python3 -m zipfile -c a/out café.txt
LC_ALL=C sed 's/\x14\x00\x00\x08/\x14\x00\x00\x00/g' a/out > b/out
for s in a b; do python3 -m zipfile -e $s/out $s/files; ls $s/files; done
