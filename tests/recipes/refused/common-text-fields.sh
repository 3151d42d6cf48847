#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two CHARACTER members of a COMMON block, of unequal lengths, are exchanged, and another routine reads the block whole"}
cat > rec.F90 <<'E'
character head*4, a*4, b*8
#if A
common /c/ head, a, b
#else
common /c/ head, b, a
#endif
data head, a, b /'head', 'aaaa', 'bbbbbbbb'/
call one(a)
call one(b)
call whole
end
subroutine one(s)
character(*) s
print *, s
end
subroutine whole
character line*16
common /c/ line
call one(line)
end
E
gfortran -O2 -s rec.F90 -DA=1 -o a/out
gfortran -O2 -s rec.F90 -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
