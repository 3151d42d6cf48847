#!/bin/bash
# The arguments compile a program. Its P and Q are red and blue on one side, and the other way round on the other.
"$@" -DP=red -DP_=3 -DQ=blue -DQ_=20 -o a/out
"$@" -DP=blue -DP_=20 -DQ=red -DQ_=3 -o b/out
