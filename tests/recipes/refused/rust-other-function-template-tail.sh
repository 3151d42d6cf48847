#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, whose format template ends in another tail that GNU ld shares"}
cat > x.in <<'E'
use std::hint::black_box as b;
#[inline(never)] fn s<T:std::fmt::Debug+?Sized>(t:&T){eprint!("");println!("[{:?}]",b(t))}
#[inline(never)] fn aa(){println!("total: {}",b(1));}
#[inline(never)] fn one(){println!("{}",b(2));b(1);}
#[inline(never)] fn two(){print!("{} ",b(3));b(2u8);}
#[inline(never)] fn xyz(){b(7);}
#[inline(never)] fn zzzz(){print!("total: {} ",b(1));}
fn main(){one();two();xyz();CALL();}
E
sed s/CALL/aa/ x.in > x.rs
rustc --edition 2021 -Awarnings -O -Cstrip=symbols -Cprefer-dynamic -Crpath -Clink-arg=-fuse-ld=bfd x.rs -o a/out
sed s/CALL/zzzz/ x.in > x.rs
rustc --edition 2021 -Awarnings -O -Cstrip=symbols -Cprefer-dynamic -Crpath -Clink-arg=-fuse-ld=bfd x.rs -o b/out
[ "$(a/out)" != "$(b/out)" ]
