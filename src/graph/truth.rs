//! Measures the graph of a stripped program against what `--emit-relocs` and its symbols say.
//!
//! `TRUTH=FILE cargo test --lib truth -- --nocapture` prints the counts for any file that was linked so.

use super::{AtomKind, Layout};
use crate::arch::{Arch, Reference, Usage, kind};
use crate::image::{self, EmittedRelocation, Image, Purpose, Role, Section, SymbolKind};
use object::elf;
use std::path::Path;
use std::process::Command;

#[derive(Debug, Default)]
struct Counts {
    references: usize,
    /// Relocations at which no reference was found.
    missed: usize,
    /// References to data that were taken for sure, and have no relocation of either kind.
    invented: usize,
    objects: usize,
    /// Objects that do not begin a piece, and those that were cut within.
    glued: usize,
    cut: usize,
}

fn run(command: &mut Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

/// Whether a relocation is of a field that changes when its target moves.
fn is_reference(image: &Image, atoms: &Layout, relocation: &EmittedRelocation) -> bool {
    let names = match image.arch {
        Arch::X86_64 => elf::EM_X86_64,
        Arch::X86 => elf::EM_386,
        Arch::Aarch64 => elf::EM_AARCH64,
        Arch::Arm => elf::EM_ARM,
        Arch::RiscV => elf::EM_RISCV,
        Arch::S390 => elf::EM_S390,
        _ => elf::EM_PPC64,
    };
    let name = elf::machine_names(names).r.name(elf::RelocationType(relocation.kind)).unwrap_or("");
    let is_mark = ["RELAX", "ALIGN", "V4BX", "TLS", "TP"].iter().any(|word| name.contains(word));
    let targets = relocation.symbol.map(|symbol| [symbol, symbol.wrapping_add_signed(relocation.addend)]);
    let is_inner = |it: &super::Atom| it.is_code() && targets.iter().flatten().any(|at| it.range().contains(at));
    // RISC-V relocates the distances within a function that its exception table holds.
    let is_distance =
        |it: &Section| it.purpose == Purpose::ExceptionTables && (name.contains("ADD") || name.contains("SUB"));
    image.section_at(relocation.at).is_some_and(|it| !matches!(it.role, Role::Table | Role::Opaque) && !is_distance(it))
        && !is_mark
        && !atoms.atom_at(relocation.at).is_some_and(is_inner)
}

fn measure(program: &Path) -> Counts {
    let stripped = tempfile::NamedTempFile::new().unwrap();
    run(Command::new("llvm-objcopy-19").arg("--strip-all").arg(program).arg(stripped.path()));
    let bytes = [program, stripped.path()].map(|path| std::fs::read(path).unwrap());
    let [full, bare] = bytes.each_ref().map(|bytes| image::load(bytes).unwrap().unwrap());
    let (declared, found) = (Layout::outline(&full), Layout::new(&bare));
    let mut fields: Vec<u64> = full.emitted_relocations.iter().map(|relocation| relocation.at).collect();
    fields.sort_unstable();
    let mut counts = Counts::default();
    for relocation in full.emitted_relocations.iter().filter(|it| is_reference(&full, &declared, it)) {
        let near = Reference::within(&found.references, relocation.at.saturating_sub(7)..relocation.at + 4);
        // The null pointer of a missing weak symbol, or of `catch (...)`, leads nowhere.
        let is_null = relocation.symbol.is_none() && bare.word(relocation.at, 4) == Some(0);
        counts.references += 1;
        counts.missed += usize::from(!is_null && !near.iter().any(|it| it.end() > relocation.at));
    }
    let is_sure = |it: &&Reference| {
        matches!(it.kind, kind::OPERAND | kind::POINTER | kind::TABLE_ENTRY)
            && matches!(it.usage, Usage::Access | Usage::Address | Usage::Table)
            && bare.relocations_in(it.at..it.end()).is_empty()
            && bare.section_at(it.at).is_some_and(|section| !section.is_linker_made())
            && bare.section_at(it.target).is_some_and(|section| section.role != Role::Code && !section.is_linker_made())
    };
    let has_relocation =
        |it: &Reference| fields.get(fields.partition_point(|&at| at + 4 < it.at)).is_some_and(|&at| at < it.end());
    counts.invented = found.references.iter().filter(is_sure).filter(|it| !has_relocation(it)).count();
    let is_object = |atom: &&super::Atom| {
        atom.kind == AtomKind::Object && atom.symbol().is_some_and(|at| full.symbol(at).kind == SymbolKind::Object)
    };
    for object in declared.atoms.iter().filter(is_object) {
        let piece = found.atom_at(object.start);
        counts.objects += 1;
        counts.glued += usize::from(piece.is_none_or(|piece| piece.start != object.start));
        counts.cut += usize::from(piece.is_some_and(|piece| piece.end < object.end));
    }
    counts
}

#[test]
fn no_reference_is_missed_or_invented() {
    if let Some(program) = std::env::var_os("TRUTH") {
        return println!("{:?}", measure(program.as_ref()));
    }
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/processors");
    let gnu = ["x86_64", "aarch64", "i686", "riscv64", "powerpc64le", "s390x"].map(|name| format!("{name}-linux-gnu"));
    for triple in gnu.into_iter().chain(["arm-linux-gnueabihf".to_owned()]) {
        let (program, mut compiler) =
            (tempfile::NamedTempFile::new().unwrap().into_temp_path(), Command::new(format!("{triple}-gcc")));
        compiler.current_dir(&sources).args(["-O2", "-Wl,--emit-relocs", "stock.c", "till.c", "-o"]).arg(&program);
        if compiler.status().is_err() && std::env::var_os("CI").is_none() {
            eprintln!("skipped: no compiler for {triple}");
            continue;
        }
        let counts = measure(&program);
        assert!(counts.references > 30 && counts.objects > 5, "{triple}: {counts:?}");
        assert_eq!((counts.missed, counts.invented), (0, 0), "{triple}: {counts:?}");
    }
}
