//! The comparison of ELF files, on pairs that the C compiler builds from `testdata/src`.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

mod causes;
mod command;
mod companions;
mod coverage;
mod encodings;
mod linked;
mod objects;
mod references;
mod support;
