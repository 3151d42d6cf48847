#!/bin/bash
# {"verdict": ["unknown"], "program": "differs", "why": "gcc's offsets from a section anchor are not followed in an ARM object, so its data may not move"}
echo 'int calls = 1, P = P_, Q = Q_; int ratio(void) { return calls++ + P / Q; }' > x.c
arm-linux-gnueabihf-gcc -O2 -c x.c -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
arm-linux-gnueabihf-gcc -O2 -c x.c -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
