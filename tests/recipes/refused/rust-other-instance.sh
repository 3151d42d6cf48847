#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "an edit calls another instance with the same code, whose name differs only in its hash"}
cat > dep.rs <<'END'
pub fn keep<T>(x: T) -> T {
    x
}
pub fn signed() -> i32 { keep(1) }
pub fn unsigned() -> u32 { keep(1) }
END
rustc -g --crate-type rlib dep.rs
echo 'fn main() { dep::keep(-0x00000001i32); }' > main.rs
rustc -g -C prefer-dynamic -C rpath --extern dep=libdep.rlib main.rs -o a/out
echo 'fn main() { dep::keep(0x0ffffffffu32); }' > main.rs
rustc -g -C prefer-dynamic -C rpath --extern dep=libdep.rlib main.rs -o b/out
