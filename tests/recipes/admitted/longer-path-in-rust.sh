#!/bin/bash
# {"verdict": ["metadata"], "why": "The path of a panic is longer, and lies elsewhere among the strings of the standard library.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
echo 'fn main() { println!("{}", std::env::args().nth(1).unwrap()); }' > x.rs
mkdir a/out b/out
# Each length of the name leaves other padding after the strings that follow.
for name in x xy xyz; do
    cp x.rs "$name-main.rs"
    rustc -O --remap-path-prefix "$PWD=/build" "$PWD/$name-main.rs" -o "a/out/$name"
    rustc -O --remap-path-prefix "$PWD=/home/someone/reproducible/second-build" "$PWD/$name-main.rs" -o "b/out/$name"
done
