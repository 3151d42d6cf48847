#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, which passes another list of strings with the same first entry"}
cat > x.in <<'E'
use std::hint::black_box as b;static A:[&str;2]=["a","b"];static B:[&str;2]=["a","c"];
#[inline(never)] fn s<T:std::fmt::Debug+?Sized>(t:&T){eprint!("");println!("[{:?}]",b(t))}
#[inline(never)] fn aa(){s(&A);}
#[inline(never)] fn one(){s(&A[1..]);b(1);}
#[inline(never)] fn twoo(){s(&B[1..]);b(2u8);}
#[inline(never)] fn xyz(){b(7);}
#[inline(never)] fn zzzzzzzzz(){s(&B);}
fn main(){one();twoo();xyz();CALL();}
E
sed s/CALL/aa/ x.in > x.rs
rustc --edition 2021 -Awarnings -Copt-level=1 -Cstrip=symbols -Crelocation-model=static x.rs -o a/out
sed s/CALL/zzzzzzzzz/ x.in > x.rs
rustc --edition 2021 -Awarnings -Copt-level=1 -Cstrip=symbols -Crelocation-model=static x.rs -o b/out
[ "$(a/out)" != "$(b/out)" ]
