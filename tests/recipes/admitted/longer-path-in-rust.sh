#!/bin/bash
# {"verdict": ["metadata"], "why": "The path of a panic is longer, and lies elsewhere among the strings of the standard library.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
echo 'fn main() { println!("{}", std::env::args().nth(1).unwrap()); }' > x.rs
rustc -O --remap-path-prefix "$PWD=/build" "$PWD/x.rs" -o a/out
rustc -O --remap-path-prefix "$PWD=/home/someone/reproducible/second-build" "$PWD/x.rs" -o b/out
