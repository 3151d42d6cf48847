#!/bin/bash
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "${BASH_SOURCE[0]}")/differ.bash"

cat > x.c <<'E'
__attribute__((used)) static int P[1000] = {P_}, Q[1000] = {Q_};
int *use_red(void) { return red; }
int *use_blue(void) { return blue; }
unsigned long long pointer = (unsigned long long)NAME + ADDED;
int main(void) { return *(int *)((pointer - BIAS) << 8 >> 8) + (pointer >> 56); }
E

# The arrays trade places. The arguments are the array and the number that `pointer` sums on each side, and then options.
build() {
    clang-19 -w -O2 -DBIAS=0 "${@:5}" -DP=red -DP_=3 -DQ=blue -DQ_=20 -DNAME="$1" -DADDED="$2" x.c -o a/out
    clang-19 -w -O2 -DBIAS=0 "${@:5}" -DP=blue -DP_=20 -DQ=red -DQ_=3 -DNAME="$3" -DADDED="$4" x.c -o b/out
}
