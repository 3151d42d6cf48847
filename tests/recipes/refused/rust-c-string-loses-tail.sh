#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a C string in a Rust program loses a tail that GNU ld shares with another, and its terminator passes for padding"}
cat > x.in <<'E'
extern "C" { fn puts(text: *const std::ffi::c_char) -> i32; }
#[inline(never)] fn fail() { unsafe { puts(c"cannot open TAIL".as_ptr()); } }
#[inline(never)] fn kind() { unsafe { puts(c"directory".as_ptr()); } }
fn main() { fail(); kind() }
E
build() { rustc --edition 2021 -O -Clink-arg=-fuse-ld=bfd -Cstrip=debuginfo x.rs -o "$1"; }
sed s/TAIL/directory/ x.in > x.rs
build a/out
sed s/TAIL// x.in > x.rs
build b/out
[ "$(a/out)" != "$(b/out)" ]
