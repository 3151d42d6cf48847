#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Fortran's empty string is assigned to another variable"}
cat > blank.F90 <<'E'
module texts
  character(len=8) :: first = 'aaaaaaaa', second = 'aaaaaaaa'
contains
  subroutine blank(n)
    integer(8) :: n
    TO(1:n) = ''
  end subroutine
end module
program show
  use texts
  call blank(3_8)
  print *, first, second
end program
E
gfortran -O0 -s -DTO=first blank.F90 -o a/out
gfortran -O0 -s -DTO=second blank.F90 -o b/out
[ "$(a/out)" != "$(b/out)" ]
