#!/bin/bash
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"

# clang makes a table of distances for `colour`. P and Q trade places along with the arms that return them, so its bytes stay.
cat > x.c <<'E'
int printf(const char *, ...);
typedef const int *T;
__attribute__((used)) static const int black[10000] = {4, 4}, P[12] = {P_, P_}, between[3000] = {7}, Q[12] = {Q_, Q_},
    behind[3000] = {8}, green[10000] = {3, 3};
#define USE(name) int use_##name(int i) { return name[1 + (i & 3)]; }
USE(black) USE(red) USE(blue) USE(green)
#define COLOUR(name, A, B, C, D) static T name(int i) { \
    switch (i) { case 0: return A; case 1: return B; case 2: return C; case 3: return D; } __builtin_unreachable(); }
#define PICK __attribute__((noinline)) void pick(int i, int j)
E

# Adds its input to the program. The arguments are for clang.
build() {
    cat >> x.c
    echo 'int main(int n, char **v) { pick(n, n); }' >> x.c
    local unit others=()
    for unit in 1 2 3 4; do echo "int f$unit(int v) { return v * 1$unit; } int g$unit(int v) { return v ^ 7$unit; }" > "$unit.c"; done
    [[ " $* " = *" -c "* ]] || others=(1.c 2.c 3.c 4.c)
    clang-19 -w -fPIE "$@" -DP=red -DP_=11 -DQ=blue -DQ_=22 x.c "${others[@]}" -o a/out
    [ ${#others[@]} = 0 ] || others=(4.c 3.c 2.c 1.c)
    clang-19 -w -fPIE "$@" -DP=blue -DP_=22 -DQ=red -DQ_=11 x.c "${others[@]}" -o b/out
}

# The same for objects, which are linked only to be run. The argument names their processor.
build_objects() {
    build -O2 -c --target="$1-linux-gnu"
    for side in a b; do clang-19 --target="$1-linux-gnu" $side/out -o $side/run; done
    PROGRAM=run differ "$1"
}
