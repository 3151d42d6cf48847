#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "A hard link is to the version of a path that comes before it"}
mkdir one two
echo one > one/f; ln one/f one/g
echo two > two/f; ln two/f two/g
tar -cf a/out -C one f g; tar -rf a/out -C two f
tar -cf b/out -C one f; tar -rf b/out -C two f g
for s in a b; do tar -C $s -xf $s/out; done
[ "$(cat a/g)" != "$(cat b/g)" ]
