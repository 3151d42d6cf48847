#!/bin/bash
# {"verdict": ["semantic"], "why": "Two names are one FIFO on one side and two FIFOs on the other"}
mkdir a/t b/t
mkfifo a/t/in b/t/in b/t/to
ln a/t/in a/t/to
for s in a b; do
  (cd $s/t && printf 'in\nto\n' | cpio --quiet -o -H newc > ../out)
  mkdir $s/x; (cd $s/x && cpio --quiet -i < ../out; echo "$s: $(stat -c %h in) links")
done
