#!/bin/bash
# On arm64, the pointer to the name of a type with no key function has its top bit set.
echo 'struct Apple {}; struct Berry {}; int first(void (*f)()) { try { f(); } catch (FIRST &) { return 1; } return 0; }' > p.cc
echo 'struct Apple {}; struct Berry {}; int second(void (*f)()) { try { f(); } catch (SECOND &) { return 2; } return 0; }' > q.cc
echo 'int r(int v) { return v * 3; } extern const int rs[9] = {1, 2, 3}; const int *get_rs() { return rs; }' > r.cc
echo 'int s(int v) { return v * 5 + 1; } extern const int ss[9] = {4, 5, 6}; const int *get_ss() { return ss; }' > s.cc
echo 'int u(int v) { return v * 7 + 1; }' > u.cc

# The arguments are the side, the types that `first` and `second` catch, and the objects.
build() {
    clang-19 --target=arm64-apple-macos13 -O2 -DFIRST="$2" -DSECOND="$3" -c ./*.cc
    ld64.lld-19 -arch arm64 -platform_version macos 13.0 13.0 -undefined dynamic_lookup -dylib -install_name out -x "${@:4}" -o "$1/out"
}
