#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two elements of a COMMON array are written in each other's place, after more than 64 others that code writes directly"}
cat > x.F90 <<E
integer v(72)
common /c/ v
$(for i in $(seq 70); do echo "v($i) = $i"; done)
v(72 - A) = 5
v(71 + A) = 6
call show(v)
end
subroutine show(v)
integer v(72)
print *, v(71)
end
E
gfortran -s -DA=1 x.F90 -o a/out
gfortran -s -DA=0 x.F90 -o b/out
[ "$(a/out)" != "$(b/out)" ]
