#!/bin/bash
# {"verdict": ["ordering"], "names": ["calling-convention"], "why": "an empty string of Fortran lies at the start of another table on each side"}
cat > blank.F90 <<'E'
subroutine blank(text)
  character(len=*) :: text
  text = TEXT
end subroutine
E
cat > main.c <<'E'
int puts(const char *), one(int), two(int);
void blank_(char *, long);
int main(int count, char **words) { char text[] = "abc"; blank_(text, 2); puts(text); return one(count) + two(count) - 8; }
E
echo 'static const long ones[4] = {1, 2, 3, 4}; int one(int i) { return ones[i]; }' > one.c
echo 'static const long twos[4] = {5, 6, 7, 8}; int two(int i) { return twos[i]; }' > two.c
gcc -O2 -c main.c one.c two.c
gfortran -O0 -DTEXT="''" -c blank.F90
gcc -s main.o blank.o one.o two.o -o a/out
gcc -s main.o blank.o two.o one.o -o b/out
[ "$(a/out)" = "$(b/out)" ]
