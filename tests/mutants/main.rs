//! Changes single bytes of real files. Wherever the verdict is calm, LLVM's and GNU's readers must see the same
//! things in the mutant as in the original, apart from what `excuses.toml` lists.
//!
//! Each mutant is compared with its original, and with a twin of it that is in another order, since the comparison
//! takes a shortcut where nothing has moved.
//!
//! | variable | meaning |
//! |---|---|
//! | `MUTANTS` | how many there are of each file |
//! | `SEED` | which they are |
//! | `REPLAY` | a file with the output of an earlier run; only the faults that it lists are tried |

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod context;
mod excuses;
mod mended;
mod mutation;
mod oracle;
mod padding;
mod readers;
mod subjects;
mod trial;

use subjects::Subject;

fn survive(format: &str, subjects: Vec<Subject>) {
    let mut total = trial::Tally::default();
    // The files are so small that handing work to another thread costs more than doing it.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for subject in &subjects {
        pool.install(|| trial::run(subject, &mut total));
    }
    println!("{format}: {total}");
    assert_eq!(total.faults, 0);
}

macro_rules! formats {
    ($($format:ident)*) => {$(
        #[test]
        fn $format() {
            survive(stringify!($format), subjects::$format());
        }
    )*};
}

formats! {
    elf_objects elf_images foreign_elf_objects foreign_elf_images macho_objects macho_images coff pe wasm containers
    llvm_ir
}
