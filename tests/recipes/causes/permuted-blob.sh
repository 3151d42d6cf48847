#!/bin/bash
# {"verdict": ["unknown"], "names": ["same runs of bytes", "moves"], "why": "Records of no known format come in another order"}
printf '\377\0%s\0' north-gate south-gate water-tower > a/out
printf '\377\0%s\0' water-tower north-gate south-gate > b/out
