//! Each format and architecture, on the fixtures that `testdata/formats/build.sh` makes.

use dwarfdiff::{Class, Kind, Options, Report, compare_bytes, compare_paths};
use std::path::{Path, PathBuf};

fn fixture(target: &str, variant: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/formats").join(target).join(variant)
}

/// Compares both ways round, which must agree.
fn compare(target: &str, a: &str, b: &str) -> Report {
    let [forward, backward] = [[a, b], [b, a]]
        .map(|[a, b]| compare_paths(fixture(target, a), fixture(target, b), &Options::default()).unwrap());
    assert_eq!(forward.verdict, backward.verdict);
    forward
}

fn failures(report: &Report) -> Vec<(Kind, &str)> {
    let failing = report.findings.iter().filter(|finding| finding.class >= Class::Unknown);
    failing.map(|finding| (finding.kind, finding.subject.trim_start_matches('_'))).collect()
}

fn reordering_is_calm(target: &str) {
    let report = compare(target, "forward", "reordered");
    assert_eq!(failures(&report), []);
    assert!(report.findings.iter().any(|finding| finding.class == Class::Ordering));
}

fn change_is_found(target: &str) {
    let report = compare(target, "forward", "changed");
    assert_eq!(report.program, Class::Semantic);
    let mut failures = failures(&report);
    // MIPS lists the registers that the whole file uses.
    failures.retain(|failure| failure.1 != ".reginfo");
    assert_eq!(failures, [(Kind::Code, "checksum")]);
}

/// Any byte may be damaged without a panic, and the difference is never overlooked.
fn damage_is_survived(target: &str) {
    let intact = std::fs::read(fixture(target, "forward")).unwrap();
    for at in (0..intact.len()).step_by(intact.len() / 60) {
        let mut damaged = intact.clone();
        damaged[at] ^= 0xff;
        assert_ne!(compare_bytes(&intact, &damaged, &Options::default()).verdict, Class::Identical, "byte {at}");
    }
}

macro_rules! targets {
    ($($name:ident)*) => {$(
        mod $name {
            fn target() -> String {
                stringify!($name).replace('_', "-")
            }

            #[test]
            fn reordering_is_calm() {
                super::reordering_is_calm(&target());
            }

            #[test]
            fn change_is_found() {
                super::change_is_found(&target());
            }

            #[test]
            fn damage_is_survived() {
                super::damage_is_survived(&target());
            }
        }
    )*};
}

targets! {
    i386 arm armeb thumb riscv32 riscv64 s390x powerpc64 powerpc64le mips mips64el loongarch64
    linked_aarch64 linked_arm linked_thumb linked_riscv32 linked_riscv64
    macho_arm64 macho_amd64 linked_macho_arm64 linked_macho_amd64
    coff_amd64 coff_i386 coff_arm64 linked_pe_amd64 linked_pe_i386 wasm
}

#[test]
fn equal_bytes_that_branch_to_another_function_differ() {
    let targets = "arm armeb thumb riscv32 riscv64 s390x powerpc64 powerpc64le mips mips64el loongarch64";
    for target in targets.split(' ') {
        let report = compare(target, "neighbours", "neighbours-exchanged");
        assert_eq!(failures(&report), [(Kind::Code, "caller")], "{target}");
    }
}

#[test]
fn a_kernel_module_signature_is_an_id() {
    let signed = |variant: &str, signature: &[u8]| {
        let trailer = [&[0, 0, 2, 0, 0, 0, 0, 0][..], &(signature.len() as u32).to_be_bytes()].concat();
        let module = std::fs::read(fixture("i386", variant)).unwrap();
        [&module[..], signature, &trailer, b"~Module signature appended~\n"].concat()
    };
    let against = |other: &[u8]| compare_bytes(&signed("forward", b"first key"), other, &Options::default());
    assert_eq!(against(&signed("forward", b"second key")).verdict, Class::Metadata);
    assert_eq!(failures(&against(&signed("reordered", b"second key"))), []);
    assert_eq!(failures(&against(&signed("changed", b"second key"))), [(Kind::Code, "checksum")]);
    assert_eq!(against(&std::fs::read(fixture("i386", "forward")).unwrap()).verdict, Class::Semantic);
}

#[test]
fn a_dsym_bundle_gives_the_source_of_a_change() {
    let report = compare("linked-macho-arm64", "forward", "changed");
    assert!(report.findings.iter().any(|finding| finding.kind == Kind::Code && finding.source.is_some()));
}

#[test]
fn zeros_after_a_variable_count_where_no_size_is_recorded() {
    use object::write::{Object, StandardSection, Symbol, SymbolSection};
    for format in [object::BinaryFormat::Coff, object::BinaryFormat::MachO] {
        let with = |bytes: &[u8], turn| {
            let mut file = Object::new(format, object::Architecture::X86_64, object::Endianness::Little);
            file.set_subsections_via_symbols();
            let data = file.section_id(StandardSection::Data);
            let mut variables =
                [("loose", &[7; 16][..], 16), ("wide", &[9; 16], 16), ("grown", bytes, 1), ("next", &[2], 1)];
            variables.rotate_left(turn);
            for (name, bytes, align) in variables {
                let value = file.append_section_data(data, bytes, align);
                file.add_symbol(Symbol {
                    name: name.into(),
                    value,
                    size: bytes.len() as u64,
                    kind: object::SymbolKind::Data,
                    scope: object::SymbolScope::Dynamic,
                    weak: false,
                    section: SymbolSection::Section(data),
                    flags: object::SymbolFlags::None,
                });
            }
            file.write().unwrap()
        };
        for (bytes, turn, verdict) in
            [(&[1][..], 1, Class::Ordering), (&[1, 0, 0], 0, Class::Unknown), (&[1, 0, 0], 1, Class::Unknown)]
        {
            let report = compare_bytes(&with(&[1], 0), &with(bytes, turn), &Options::default());
            assert_eq!(report.verdict, verdict, "{report}");
        }
    }
}
