#!/bin/bash
# {"verdict": ["semantic"], "why": "a generic argument, which is mangled as a back reference, is another type"}
cat > m.rs <<'X'
struct Metre; struct Foot;
#[inline(never)]
fn convert<A, B, Out>() {
    let trace = std::backtrace::Backtrace::force_capture().to_string();
    println!("{}", trace.lines().next().unwrap());
}
#[cfg(first)] type Out = Metre;
#[cfg(not(first))] type Out = Foot;
fn main() { convert::<Metre, Foot, Out>(); }
X
rustc -O -C symbol-mangling-version=v0 -C strip=debuginfo --cfg first m.rs -o a/out
rustc -O -C symbol-mangling-version=v0 -C strip=debuginfo m.rs -o b/out
