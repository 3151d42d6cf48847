#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes another byte string, which begins alike and ends in zeros"}
cat > x.rs <<'E'
#[inline(never)]
fn show(bytes: &[u8]) { println!("{:?}", bytes) }
fn main() {
    show(b"abcde");
    show(b"abc\0\0");
    #[cfg(one)]
    show(b"abcde");
    #[cfg(other)]
    show(b"abc\0\0");
}
E
rustc -Awarnings --cfg one x.rs -o a/out
rustc -Awarnings --cfg other x.rs -o b/out
[ "$(a/out)" != "$(b/out)" ]
