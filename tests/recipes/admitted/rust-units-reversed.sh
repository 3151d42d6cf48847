#!/bin/bash
# {"verdict": ["ordering"], "why": "GNU ld gets a Rust program's codegen units in the opposite order, so the path of a panic has another after it"}
cat >m.rs <<'E'
mod a{use std::collections::HashMap; #[inline(never)] pub fn wc(s:&str)->HashMap<String,usize>{let mut m=HashMap::new();for w in s.split(' '){*m.entry(w.to_string()).or_insert(0)+=1;}m}}
mod b{#[derive(Debug)]pub enum E{A(u32),B{x:f64},C} pub trait T{fn f(&self)->String;} impl T for E{fn f(&self)->String{format!("{:?}",self)}} #[inline(never)]pub fn mk(n:usize)->Box<dyn T>{Box::new(match n{0=>E::A(1),1=>E::B{x:2.0},_=>E::C})}}
mod c{thread_local!(pub static N:std::cell::Cell<u32>=std::cell::Cell::new(3)); #[inline(never)]pub fn s(v:&mut Vec<usize>)->usize{v.sort();N.with(|n|n.set(n.get()+1));v[0]}}
fn main(){let m=a::wc("a b a");let mut v:Vec<_>=m.values().cloned().collect();println!("{}",b::mk(c::s(&mut v)).f());}
E
# shellcheck source=tests/recipes/admitted/reversed-units.bash
. "$(dirname "$0")/reversed-units.bash"
reversed_units bfd -g
