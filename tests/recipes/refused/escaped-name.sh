#!/bin/bash
# {"verdict": ["semantic"], "why": "A name has a Latin-1 byte on one side, and its escape on the other"}
mkdir one two
echo hello > one/$'caf\xe9'
echo hello > two/'caf\xe9'
tar -C one -cf a/out .
tar -C two -cf b/out .
for s in a b; do tar -tf $s/out | tail -1; done
