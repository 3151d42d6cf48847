#!/bin/bash
# {"verdict": ["semantic"], "why": "a tool becomes setuid, and a key writable by all"}

for s in a b; do mkdir $s/out; echo x > $s/out/tool; echo k > $s/out/key; done; chmod 755 a/out/tool; chmod 4755 b/out/tool; chmod 600 a/out/key; chmod 666 b/out/key
