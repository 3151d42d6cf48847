#!/bin/bash
# {"verdict": ["unknown"], "names": ["not interpreted)  (libzroot.rlib", "look like hashes  (explains 1 finding)"], "why": "One crate holds the directory, and the other only its hash"}
echo 'pub fn user(x: u8) -> u8 { zroot::root(x) }' > user.rs
for side in a b; do
    mkdir "$side/out" "vendor-$side"
    echo '#[inline(never)] pub fn root(x: u8) -> u8 { x ^ 5 }' > "vendor-$side/zroot.rs"
    flags=(-O --crate-type rlib -C embed-bitcode=no)
    rustc "${flags[@]}" "$PWD/vendor-$side/zroot.rs"
    rustc "${flags[@]}" user.rs --extern zroot=libzroot.rlib
    mv ./*.rlib "$side/out"
done
