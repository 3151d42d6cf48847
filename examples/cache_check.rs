//! A build cache's self-check: on a sample of its hits it compiles anyway, and asks whether the entry was right.
//!
//!     cargo run --example cache_check -- cached.o fresh.o

use dwarfdiff::{Class, Options};
use std::process::ExitCode;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [cached, fresh] = &paths[..] else { return Err("usage: cache_check CACHED FRESH".into()) };
    let report = dwarfdiff::compare_bytes(&std::fs::read(cached)?, &std::fs::read(fresh)?, &Options::default());

    match report.verdict {
        Class::Identical => println!("keep: the entry is exact"),
        class if class.is_calm() => println!("keep: the entry means the same ({class})"),
        _ if report.program.is_calm() => print!("evict: the code is right, but a debugger would be misled\n\n{report}"),
        _ => print!("evict: the cache's key misses an input, or the compiler is not deterministic\n\n{report}"),
    }
    Ok(ExitCode::from(u8::from(!report.passed)))
}
