//! Options of compilers and linkers that change how one thing refers to another, and that few builds have.

use fastrand::Rng;

/// Each has the flags, and the traits that a build must have. `one|other` asks for either.
type Table = [(&'static str, &'static str)];

const COMPILING: &Table = &[
    ("-O3", ""),
    ("-Oz", ""),
    ("-O3 -mavx2", "x86_64"),
    ("-O2 -fno-jump-tables", ""),
    ("-fno-asynchronous-unwind-tables -fno-unwind-tables", ""),
    ("-fno-zero-initialized-in-bss", ""),
    ("-fmerge-all-constants", ""),
    ("-fno-semantic-interposition", "-fPIC"),
    ("-fvisibility=protected", "-fPIC"),
    ("-fstack-protector-all", ""),
    ("-falign-functions=64", ""),
    ("-fno-toplevel-reorder", "gcc"),
    ("-fno-section-anchors", "gcc aarch64|arm|thumb|riscv64|ppc64le"),
    ("-fno-merge-constants", "gcc"),
    ("-mglobal-merge -O3", "clang aarch64|arm|thumb"),
    ("-moutline -O2", "clang aarch64|riscv64"),
    ("-fbasic-block-sections=all", "clang x86_64"),
    ("-fdirect-access-external-data", "clang x86_64|aarch64 -fPIE"),
    ("-fexperimental-relative-c++-abi-vtables -fno-rtti", "clang c++ -fPIC|-fPIE"),
    ("-fcf-protection", "x86_64|i386"),
    ("-mretpoline", "clang x86_64"),
    ("-mindirect-branch=thunk -mfunction-return=thunk", "gcc x86_64"),
    ("-mbranch-protection=standard", "aarch64"),
    ("-mcmodel=large", "x86_64"),
    ("-mcmodel=medium -mlarge-data-threshold=8", "x86_64"),
    ("-mcmodel=tiny", "aarch64"),
    ("-mcmodel=medany", "riscv64"),
    ("-fpic", "aarch64 -fPIC"),
    ("-ftls-model=initial-exec", "-fPIC"),
    ("-ftls-model=local-dynamic -fvisibility=hidden", "-fPIC"),
    ("-mtls-dialect=gnu2", "x86_64|i386 -fPIC"),
    ("-mtls-dialect=trad", "gcc aarch64 -fPIC"),
    ("-mtls-size=32", "aarch64"),
    ("-femulated-tls", "clang"),
];

const LINKING: &Table = &[
    ("-Wl,--no-relax", "bfd|lld|mold"),
    ("-Wl,--icf=safe", "gold|lld"),
    ("-Wl,-Bsymbolic", "shared"),
    ("-Wl,-z,pack-relative-relocs", "bfd|lld|mold x86_64 pie|shared"),
    ("-Wl,-z,norelro", ""),
    ("-Wl,-z,noseparate-code", "bfd"),
    ("-Wl,--no-rosegment", "lld"),
    ("-Wl,--apply-dynamic-relocs", "lld"),
    ("-Wl,--hash-style=sysv", ""),
    ("-Wl,--discard-all", ""),
    ("-rdynamic", "pie|fixed"),
];

fn suited(table: &'static Table, traits: &[&str], random: &mut Rng) -> &'static str {
    let is_met = |need: &str| need.split('|').any(|it| traits.contains(&it));
    let suited: Vec<_> = table.iter().filter(|(_, needs)| needs.split_whitespace().all(is_met)).collect();
    suited[random.usize(..suited.len())].0
}

pub fn for_compiler(traits: &[&str], random: &mut Rng) -> &'static str {
    suited(COMPILING, traits, random)
}

pub fn for_linker(traits: &[&str], random: &mut Rng) -> &'static str {
    suited(LINKING, traits, random)
}
