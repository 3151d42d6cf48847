#!/bin/bash
# A Rust program of four modules, with maps, threads and thread-local variables.
cat >m.rs <<'EOF'
mod a{use std::collections::*; thread_local!(pub static C:std::cell::Cell<u32>=const{std::cell::Cell::new(1)});
#[inline(never)] pub fn f(n:usize)->String{let mut m=HashMap::new();for i in 0..n{*m.entry(i%7).or_insert(0)+=i;}C.with(|c|c.set(c.get()+1));format!("map {:?}",m)}}
mod b{#[derive(Debug,Clone,PartialEq,PartialOrd)]pub enum E{Alpha(f64),Beta{x:i32},Gamma} thread_local!(pub static V:std::cell::RefCell<Vec<E>>=Default::default());
#[inline(never)] pub fn f(n:usize)->String{V.with(|v|{let mut v=v.borrow_mut();for i in 0..n{v.push(match i%3{0=>E::Alpha(i as f64*1.5),1=>E::Beta{x:i as i32},_=>E::Gamma})};format!("list {:?}",v)})}}
mod c{use std::sync::*;static M:Mutex<u64>=Mutex::new(0);#[inline(never)] pub fn f(n:usize)->String{let h=std::thread::spawn(move||{*M.lock().unwrap()+=n as u64;});h.join().expect("joined");M.lock().unwrap().to_string()}}
mod d{#[inline(never)] pub fn f(s:&str)->Result<i64,Box<dyn std::error::Error>>{let mut v:Vec<i64>=s.split(',').map(|x|x.trim().parse()).collect::<Result<_,_>>()?;v.sort();Ok(v[v.len()/2])}}
#[no_mangle] pub extern "C" fn go(n:usize){println!("{} {} {} {:?}",a::f(n),b::f(n),c::f(n),d::f(&std::env::var("X").unwrap_or_default()));}
#[allow(dead_code)] fn main(){go(std::env::args().count())}
EOF
# shellcheck source=tests/recipes/admitted/reversed-units.bash
. "$(dirname "$0")/reversed-units.bash"
